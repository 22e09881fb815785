package dev.coffer.fs.vault;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.vault.VaultNode.Location;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Kind;
import java.lang.System.Logger.Level;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file that is being written, and has been changed from outside, a name of its own, so that
 * both versions survive.
 *
 * <p>The caller holds the file's lock and so may not take its directory's. None is needed: the new
 * entry is made exclusively, and a directory is removed only while its folder is empty.
 */
final class ConflictCopies {
  private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern("uuuu-MM-dd HH.mm.ss");
  private static final int MAX_TRIES = 1000;

  private final Parts parts;
  private final Creator creator;
  private final XattrKeeper xattrs;

  ConflictCopies(Parts parts, Creator creator, XattrKeeper xattrs) {
    this.parts = parts;
    this.creator = creator;
    this.xattrs = xattrs;
  }

  /** Copies what is stored of {@code file} to a new entry, and moves the node there. */
  StoredContent moveToCopy(FileNode file, StoredContent old) throws FsException {
    DirectoryNode directory = nearestExisting(file.place().parent());
    Stat was = file.snapshot.stat();
    String when = WHEN.format(LocalDateTime.now(ZoneId.systemDefault()));
    for (int attempt = 1; ; attempt++) {
      String mark = " (conflict " + when + (attempt == 1 ? "" : " " + attempt) + ")";
      String spelling = Aliases.marked(file.place().spelling(), mark);
      Location at = new Location(directory, spelling, parts.layout().entry(directory, spelling));
      try {
        return fill(
            file, old, at, creator.file(at, new Creation(was.mode(), was.uid(), was.gid())));
      } catch (FsException e) {
        if (e.errno() != Errno.EEXIST || attempt == MAX_TRIES) {
          throw e;
        }
      }
    }
  }

  private StoredContent fill(FileNode file, StoredContent old, Location at, Creator.NewFile copy)
      throws FsException {
    Entry entry = at.entry();
    try {
      copyChunks(old, copy.content());
      copy.content().sync();
      parts.journal().wasSynced(entry.payload(Kind.FILE), copy.content().header());
    } catch (FsException e) {
      Cleanup.after(e, copy.content()::close);
      Cleanup.after(
          e,
          entry.isShortened()
              ? () -> Wrapper.remove(parts.store(), entry.path())
              : () -> parts.store().remove(entry.path()));
      throw e;
    }
    XattrKeeper.Claim claim = xattrs.claim(file);
    parts.nodes().move(file, at);
    parts.stamps().renew(file, copy.stat(), old.size());
    Cleanup.tidy(() -> parts.stamps().adopt(file, old.size()));
    if (entry.isShortened()) {
      parts.settler().defer(file, Creator.toSync(entry, Kind.FILE));
    }
    xattrs.carry(file, claim, copy.content().header());
    at.parent().changed();
    parts.events().forked(file);
    Cleanup.LOG.log(
        Level.WARNING,
        "A file in use was changed from outside; this device's version is now a conflict copy,"
            + " stored as "
            + entry.path());
    return copy.content();
  }

  /**
   * A file that was replaced is still whole behind its descriptor. Of one that was overwritten in
   * place only the other version is left, which then fills in, with zeros where it is too short.
   */
  private void copyChunks(StoredContent old, StoredContent copy) throws FsException {
    StoredContent now = unlessDamaged(old::reread);
    for (long i = 0; i < parts.pipeline().geometry.chunksIn(old.size()); i++) {
      long index = i;
      byte[] chunk = unlessDamaged(() -> old.readChunk(index));
      if (chunk == null && now != null) {
        chunk = unlessDamaged(() -> now.readChunk(index));
      }
      if (chunk == null) {
        Cleanup.LOG.log(Level.WARNING, "Chunk " + index + " of a conflict copy was unreadable");
        chunk = new byte[parts.pipeline().geometry.chunk()];
      }
      copy.write(index, List.of(chunk), old.size());
    }
  }

  private static <T> @Nullable T unlessDamaged(Locks.Call<T> read) throws FsException {
    try {
      return read.call();
    } catch (FsException e) {
      if (StoredContent.isDamage(e)) {
        return null;
      }
      throw e;
    }
  }

  private DirectoryNode nearestExisting(DirectoryNode directory) throws FsException {
    DirectoryNode parent = directory.parent();
    return parent == null || parts.store().stat(directory.folder) != null
        ? directory
        : nearestExisting(parent);
  }
}
