package dev.coffer.fs.volume;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Times;
import java.io.IOException;

/** A base class for volumes that cannot be changed. Every change fails with {@code EROFS}. */
public abstract class ReadOnlyVolume implements Volume {
  protected static FsException refusal() {
    return new FsException(Errno.EROFS);
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public Handle create(Node directory, Name name, Creation creation) throws FsException {
    throw refusal();
  }

  @Override
  public void createWhole(Node directory, Name name, WholeFile file) throws FsException {
    throw refusal();
  }

  @Override
  public Node makeDirectory(Node directory, Name name, Creation creation) throws FsException {
    throw refusal();
  }

  @Override
  public Node makeLink(Node directory, Name name, String target, Creation creation)
      throws FsException {
    throw refusal();
  }

  @Override
  public void unlink(Node directory, Name name) throws FsException {
    throw refusal();
  }

  @Override
  public void removeDirectory(Node directory, Name name) throws FsException {
    throw refusal();
  }

  @Override
  public void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    throw refusal();
  }

  @Override
  public void setMode(Node node, int mode) throws FsException {
    throw refusal();
  }

  @Override
  public void setOwner(Node node, int uid, int gid) throws FsException {
    throw refusal();
  }

  @Override
  public void setTimes(Node node, Times times) throws FsException {
    throw refusal();
  }

  @Override
  public Principals principals(Node node) throws FsException {
    if (!hasModes()) {
      throw new FsException(Errno.ENOTSUP);
    }
    Attributes of = attributes(node);
    try {
      return new Principals(
          principalLookup().lookupPrincipalByName(String.valueOf(of.uid())),
          principalLookup().lookupPrincipalByGroupName(String.valueOf(of.gid())));
    } catch (IOException e) {
      throw new FsException(Errno.EIO, "cannot name an owner", e);
    }
  }

  @Override
  public void setPrincipals(Node node, Principals principals) throws FsException {
    throw refusal();
  }

  @Override
  public Attributes attributesWithoutStoring(Node node) throws FsException {
    return attributes(node);
  }

  @Override
  public void sync(Node directory) {
    // Nothing is ever written.
  }

  @Override
  public void makeHardLink(Node file, Node directory, Name name) throws FsException {
    throw refusal();
  }
}
