package dev.coffer.fs.transfer;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.DamageReport;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Xattrs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads the vault that is being copied, and tells its damage from every other failure. */
record SourceVault(Volume volume) {
  /** An entry cannot be read, and trying again will not help. */
  static final class Damage extends IOException {
    private static final long serialVersionUID = 1;

    Damage(String cause) {
      super(cause);
    }
  }

  private Damage damage(String cause) {
    String advice =
        volume instanceof DamageReport report
            ? report.adviceOnDamage()
            : "'coffer check' on the old vault says what can be saved";
    return new Damage(cause + "; " + advice);
  }

  /**
   * Fails for a name that the copy cannot take. In another tool's vault Coffer cannot rename it, so
   * there it is left out as damage is.
   *
   * @param isTaken whether an earlier name in its directory is the same in NFC
   */
  void requireCopyable(Name name, boolean isTaken) throws IOException {
    String taken = "another entry has the same name, spelled otherwise";
    if (volume instanceof DamageReport && (isTaken || name.isTooLongToCreate())) {
      throw new Damage(
          (isTaken ? taken : "its name is too long") + "; 'coffer get' can copy it out");
    } else if (isTaken) {
      throw new IOException(taken + "; rename one");
    }
  }

  /** Lists a directory in sorted order, so that every pass sees the same order. */
  List<Name> list(Node directory) throws IOException {
    return reading(() -> volume.list(directory)).stream()
        .sorted(Comparator.comparing(Name::text))
        .toList();
  }

  void requireAllListed(Node directory) throws IOException {
    int count = reading(() -> volume.unlisted(directory));
    if (count > 0) {
      String which =
          volume instanceof DamageReport report
              ? " (" + reading(() -> report.describeUnlisted(directory)) + ")"
              : "";
      throw damage("Entries whose name cannot be read: " + count + which);
    }
  }

  Node lookup(Node directory, Name name) throws IOException {
    return reading(() -> Optional.ofNullable(volume.lookup(directory, name)))
        .orElseThrow(SourceVault::changed);
  }

  Attributes attributes(Node node) throws IOException {
    return reading(() -> volume.attributes(node));
  }

  Xattrs xattrs(Node node) throws IOException {
    return reading(() -> volume.xattrs(node));
  }

  String readLink(Node link) throws IOException {
    return reading(() -> volume.readLink(link));
  }

  Handle open(Node file) throws IOException {
    return reading(() -> volume.open(file, Volume.Access.READ));
  }

  int read(Handle file, long position, ByteBuffer into) throws IOException {
    return reading(() -> file.read(position, into));
  }

  private <T> T reading(FsCall<T> call) throws IOException {
    try {
      return call.call();
    } catch (FsException e) {
      if (e.errno() == Errno.EIO || e.errno() == Errno.ELOOP) {
        // Storage that has gone away also gives EIO. This call throws in that case.
        volume.refreshEvents(/* searches= */ false);
        throw damage(String.valueOf(e.getMessage()));
      }
      throw e.errno() == Errno.ESTALE ? changed() : e;
    }
  }

  private static IOException changed() {
    return new IOException("it was changed during the copy; stop what writes to the old vault");
  }
}
