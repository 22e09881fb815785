package dev.coffer.fs.volume;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.volume.Volume.Access;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes every call on to another volume. A subclass overrides those that it changes. */
public abstract class ForwardingVolume implements Volume {
  private final Volume delegate;

  protected ForwardingVolume(Volume delegate) {
    this.delegate = delegate;
  }

  @Override
  public Node root() {
    return delegate.root();
  }

  @Override
  public boolean isReadOnly() {
    return delegate.isReadOnly();
  }

  @Override
  public @Nullable Node lookup(Node directory, Name name) throws FsException {
    return delegate.lookup(directory, name);
  }

  @Override
  public Node parent(Node node) {
    return delegate.parent(node);
  }

  @Override
  public Name nameOf(Node node) throws FsException {
    return delegate.nameOf(node);
  }

  @Override
  public List<Name> list(Node directory) throws FsException {
    return delegate.list(directory);
  }

  @Override
  public boolean cachesMetadata() {
    return delegate.cachesMetadata();
  }

  @Override
  public void listAheadOfWalks() {
    delegate.listAheadOfWalks();
  }

  @Override
  public int unlisted(Node directory) throws FsException {
    return delegate.unlisted(directory);
  }

  @Override
  public Attributes attributes(Node node) throws FsException {
    return delegate.attributes(node);
  }

  @Override
  public Attributes attributesWithoutStoring(Node node) throws FsException {
    return delegate.attributesWithoutStoring(node);
  }

  @Override
  public int lastKnownMode(Node node) {
    return delegate.lastKnownMode(node);
  }

  @Override
  public Handle create(Node directory, Name name, Creation creation) throws FsException {
    return delegate.create(directory, name, creation);
  }

  @Override
  public void createWhole(Node directory, Name name, WholeFile file) throws FsException {
    delegate.createWhole(directory, name, file);
  }

  @Override
  public Node makeDirectory(Node directory, Name name, Creation creation) throws FsException {
    return delegate.makeDirectory(directory, name, creation);
  }

  @Override
  public Node makeLink(Node directory, Name name, String target, Creation creation)
      throws FsException {
    return delegate.makeLink(directory, name, target, creation);
  }

  @Override
  public void makeHardLink(Node file, Node directory, Name name) throws FsException {
    delegate.makeHardLink(file, directory, name);
  }

  @Override
  public String readLink(Node link) throws FsException {
    return delegate.readLink(link);
  }

  @Override
  public Handle open(Node file, Access access) throws FsException {
    return delegate.open(file, access);
  }

  @Override
  public void unlink(Node directory, Name name) throws FsException {
    delegate.unlink(directory, name);
  }

  @Override
  public void removeDirectory(Node directory, Name name) throws FsException {
    delegate.removeDirectory(directory, name);
  }

  @Override
  public void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    delegate.rename(directory, name, newDirectory, newName, replace);
  }

  @Override
  public void exchange(Node directory, Name name, Node otherDirectory, Name otherName)
      throws FsException {
    delegate.exchange(directory, name, otherDirectory, otherName);
  }

  @Override
  public boolean replacesOpenFiles() {
    return delegate.replacesOpenFiles();
  }

  @Override
  public boolean hasModes() {
    return delegate.hasModes();
  }

  @Override
  public void setMode(Node node, int mode) throws FsException {
    delegate.setMode(node, mode);
  }

  @Override
  public void setOwner(Node node, int uid, int gid) throws FsException {
    delegate.setOwner(node, uid, gid);
  }

  @Override
  public void setTimes(Node node, Times times) throws FsException {
    delegate.setTimes(node, times);
  }

  @Override
  public Principals principals(Node node) throws FsException {
    return delegate.principals(node);
  }

  @Override
  public void setPrincipals(Node node, Principals principals) throws FsException {
    delegate.setPrincipals(node, principals);
  }

  @Override
  public UserPrincipalLookupService principalLookup() {
    return delegate.principalLookup();
  }

  @Override
  public boolean hasXattrs() {
    return delegate.hasXattrs();
  }

  @Override
  public Xattrs xattrs(Node node) throws FsException {
    return delegate.xattrs(node);
  }

  @Override
  public void changeXattrs(Node node, Xattrs.Change change) throws FsException {
    delegate.changeXattrs(node, change);
  }

  @Override
  public void sync(Node directory) throws FsException {
    delegate.sync(directory);
  }

  @Override
  public Space space() throws FsException {
    return delegate.space();
  }

  @Override
  public boolean wasUsed() {
    return delegate.wasUsed();
  }

  @Override
  public Traffic traffic() {
    return delegate.traffic();
  }

  @Override
  public List<Event> events() {
    return delegate.events();
  }

  @Override
  public void refreshEvents(boolean searches) throws FsException {
    delegate.refreshEvents(searches);
  }

  @Override
  public List<String> notices() {
    return delegate.notices();
  }

  @Override
  public Optional<LayerStatus> layers() {
    return delegate.layers();
  }

  @Override
  public void close() throws FsException {
    delegate.close();
  }
}
