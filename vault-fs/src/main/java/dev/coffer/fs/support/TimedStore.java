package dev.coffer.fs.support;

import dev.coffer.fs.store.ForwardingStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store that times its calls for metadata, so that {@link Leases#isStorageSlow} can answer. */
public final class TimedStore extends ForwardingStore {
  private final Leases leases;

  public TimedStore(Store below, Leases leases) {
    super(below);
    this.leases = leases;
  }

  @Override
  public @Nullable Stat stat(String path) throws FsException {
    long start = leases.now();
    Stat stat = below.stat(path);
    leases.latency.note(leases.now() - start);
    return stat;
  }

  @Override
  public List<String> list(String folder) throws FsException {
    long start = leases.now();
    List<String> names = below.list(folder);
    leases.latency.note(leases.now() - start);
    return names;
  }
}
