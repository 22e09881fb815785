package dev.coffer.fuse.jnr;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.ForwardingVolume;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A real volume that counts how often content is opened and synced, and can refuse to unlink. */
final class WatchedVolume extends ForwardingVolume {
  final AtomicInteger opens = new AtomicInteger();
  final AtomicInteger syncs = new AtomicInteger();

  /** The threads that have asked for the free space. */
  final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  volatile boolean failsToUnlink;

  WatchedVolume(Volume real) {
    super(real);
  }

  @Override
  public Handle create(Node directory, Name name, Creation creation) throws FsException {
    return countingSyncs(super.create(directory, name, creation));
  }

  @Override
  public Handle open(Node file, Access access) throws FsException {
    opens.incrementAndGet();
    return countingSyncs(super.open(file, access));
  }

  @Override
  public void unlink(Node directory, Name name) throws FsException {
    if (failsToUnlink) {
      throw new FsException(Errno.EIO);
    }
    super.unlink(directory, name);
  }

  @Override
  public Space space() throws FsException {
    threads.add(Thread.currentThread());
    return super.space();
  }

  private Handle countingSyncs(Handle file) {
    return (Handle)
        Proxy.newProxyInstance(
            Handle.class.getClassLoader(),
            new Class<?>[] {Handle.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("sync")) {
                syncs.incrementAndGet();
              }
              try {
                return method.invoke(file, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
