package dev.coffer.fs.store;

import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store that passes every call on to another. A subclass overrides the calls that it changes. */
public abstract class ForwardingStore implements Store {
  protected final Store below;

  protected ForwardingStore(Store below) {
    this.below = below;
  }

  @Override
  public @Nullable Stat stat(String path) throws FsException {
    return below.stat(path);
  }

  @Override
  public List<String> list(String folder) throws FsException {
    return below.list(folder);
  }

  @Override
  public StoreFile open(String path, boolean writable) throws FsException {
    return below.open(path, writable);
  }

  @Override
  public StoreFile create(String path, int mode) throws FsException {
    return below.create(path, mode);
  }

  @Override
  public void makeFolder(String path, int mode) throws FsException {
    below.makeFolder(path, mode);
  }

  @Override
  public void rename(String from, String to) throws FsException {
    below.rename(from, to);
  }

  @Override
  public void renameExclusive(String from, String to, boolean isContended) throws FsException {
    below.renameExclusive(from, to, isContended);
  }

  @Override
  public void exchange(String one, String other) throws FsException {
    below.exchange(one, other);
  }

  @Override
  public void link(String existing, String path) throws FsException {
    below.link(existing, path);
  }

  @Override
  public void remove(String path) throws FsException {
    below.remove(path);
  }

  @Override
  public void sync(String path) throws FsException {
    below.sync(path);
  }

  @Override
  public boolean canSyncAll() {
    return below.canSyncAll();
  }

  @Override
  public void syncAll() throws FsException {
    below.syncAll();
  }

  @Override
  public OpenFileRules openFileRules() {
    return below.openFileRules();
  }

  @Override
  public boolean hasModes() {
    return below.hasModes();
  }

  @Override
  public void setMode(String path, int mode) throws FsException {
    below.setMode(path, mode);
  }

  @Override
  public void setOwner(String path, int uid, int gid) throws FsException {
    below.setOwner(path, uid, gid);
  }

  @Override
  public void setTimes(String path, Times times) throws FsException {
    below.setTimes(path, times);
  }

  @Override
  public Principals principals(String path) throws FsException {
    return below.principals(path);
  }

  @Override
  public void setPrincipals(String path, Principals principals) throws FsException {
    below.setPrincipals(path, principals);
  }

  @Override
  public UserPrincipalLookupService principalLookup() {
    return below.principalLookup();
  }

  @Override
  public Space space() throws FsException {
    return below.space();
  }
}
