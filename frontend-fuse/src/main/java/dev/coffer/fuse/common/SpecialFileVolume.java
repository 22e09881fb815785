package dev.coffer.fuse.common;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.ForwardingVolume;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.SpecialFile;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Xattrs;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows the links that stand for pipes and sockets as those: their attributes have the type in the
 * mode, for {@link FileModes#of}. The system moves the data itself, and never opens one here.
 */
public final class SpecialFileVolume extends ForwardingVolume {
  public SpecialFileVolume(Volume volume) {
    super(volume);
  }

  /**
   * Makes a pipe or a socket. Any other type is {@code EPERM}, as mknod(2) has it.
   *
   * @param type as in a mode
   */
  public Node makeSpecial(Node directory, Name name, int type, Creation creation)
      throws FsException {
    if (type != FileModes.PIPE && type != FileModes.SOCKET) {
      throw new FsException(Errno.EPERM);
    }
    String target = new SpecialFile(type == FileModes.SOCKET, creation.mode()).target();
    return super.makeLink(directory, name, target, creation);
  }

  @Override
  public Node makeLink(Node directory, Name name, String target, Creation creation)
      throws FsException {
    if (SpecialFile.parse(target) != null) {
      throw new FsException(Errno.EPERM, "That target is reserved for pipes and sockets");
    }
    return super.makeLink(directory, name, target, creation);
  }

  private @Nullable SpecialFile specialOf(Node node) throws FsException {
    return node.kind() == Kind.LINK ? specialOf(node, super.attributes(node)) : null;
  }

  private @Nullable SpecialFile specialOf(Node node, Attributes stored) {
    try {
      return node.kind() == Kind.LINK && stored.size() == SpecialFile.TARGET_LENGTH
          ? SpecialFile.parse(readLink(node))
          : null;
    } catch (FsException e) {
      return null; // It shows as a link, which can be removed, and reading it gives the error.
    }
  }

  @Override
  public Attributes attributes(Node node) throws FsException {
    return asShown(node, super.attributes(node));
  }

  @Override
  public Attributes attributesWithoutStoring(Node node) throws FsException {
    return asShown(node, super.attributesWithoutStoring(node));
  }

  private Attributes asShown(Node node, Attributes stored) throws FsException {
    SpecialFile special = specialOf(node, stored);
    if (special == null) {
      return stored;
    }
    return new Attributes(
        stored.kind(),
        stored.inode(),
        0,
        (special.isSocket() ? FileModes.SOCKET : FileModes.PIPE) | modeOf(node, special),
        stored.links(),
        stored.uid(),
        stored.gid(),
        stored.accessed(),
        stored.modified(),
        stored.changed(),
        stored.created(),
        stored.lease());
  }

  /** If a later mode may have been lost, nobody but root has access until it is set again. */
  private int modeOf(Node node, SpecialFile special) throws FsException {
    try {
      Xattrs all = hasXattrs() ? super.xattrs(node) : Xattrs.NONE;
      if (!all.has(SpecialFile.MODE_ATTRIBUTE)) {
        return special.mode();
      }
      String digits = new String(all.get(SpecialFile.MODE_ATTRIBUTE), US_ASCII);
      return digits.matches("[0-7]{4}") ? Integer.parseInt(digits, 8) : 0;
    } catch (FsException e) {
      if (!Xattrs.isDamage(e)) {
        throw e;
      }
      return 0;
    }
  }

  @Override
  public void setMode(Node node, int mode) throws FsException {
    if (specialOf(node) == null) {
      super.setMode(node, mode);
      return;
    }
    byte[] digits = SpecialFile.digitsOf(mode).getBytes(US_ASCII);
    changeXattrs(node, all -> all.with(Map.of(SpecialFile.MODE_ATTRIBUTE, digits)));
    moveChangeTime(node);
  }

  @Override
  public Xattrs xattrs(Node node) throws FsException {
    return specialOf(node) == null ? super.xattrs(node) : Xattrs.NONE;
  }

  @Override
  public void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    super.rename(directory, name, newDirectory, newName, replace);
    Cleanup.bestEffort(
        () -> {
          Node moved = lookup(newDirectory, newName);
          if (moved != null && specialOf(moved) != null) {
            moveChangeTime(moved);
          }
        });
  }

  /** Neither a rename nor a change of attributes touches the stored link, which has the ctime. */
  private void moveChangeTime(Node node) throws FsException {
    Attributes now = super.attributes(node);
    Cleanup.ifPermitted(() -> setTimes(node, new Times(now.accessed(), now.modified(), null)));
  }
}
