package dev.coffer.fs.journal;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.support.Cleanup;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The stored journal of one unlock. It is made at first need, and removed when the vault is locked.
 */
public final class JournalFile {
  private static final String FAILURE = ": cannot write the journal in ";

  /** Once the journal is larger than this, the next change empties it first. */
  public static final int LIMIT = 32 << 20;

  /** Keeps the buffer small, since each record may hold a chunk. */
  private static final int IMAGE_BYTES_PER_WRITE = 256 * 1024;

  final String id = UUID.randomUUID().toString();

  private final JournalFolder folder;
  private final JournalFormat format;
  private final Store vault;
  private final StoredJournal stored;
  private StoredJournal.@Nullable Claim claim;
  private volatile @Nullable StoreFile file;

  /** Where the records begin, after the header and the origin. */
  private volatile long start = JournalFormat.HEADER_SIZE;

  private volatile long end = JournalFormat.HEADER_SIZE;
  private volatile long syncedEnd = JournalFormat.HEADER_SIZE;
  private boolean isClosed;
  private byte[] buffer = {};

  /** The record of one new file that has not been synced itself, and where that record ends. */
  private @Nullable JournalRecord newFile;

  private long newFileEnd;

  /** The end of the last record other than {@link #newFile} that does more than void others. */
  private long neededEnd;

  /** After a failed sync, a system may drop the data and report the next sync as a success. */
  private volatile boolean isUnsure;

  public JournalFile(JournalFolder folder, JournalFormat format, Store vault) {
    this.folder = folder;
    this.format = format;
    this.vault = vault;
    this.stored = folder.journal(id);
  }

  /**
   * Creates the journal unless it exists. The stage is named after the journal's id, so this must
   * come before the stage is used.
   */
  synchronized StoreFile begin() throws FsException {
    StoreFile open = file;
    if (isClosed) {
      throw new FsException(Errno.EBADF, "The vault is locked");
    } else if (open != null) {
      return open;
    }
    try {
      folder.make();
      claim = claim != null ? claim : requireNonNull(stored.claim(), "a new id is free");
      open = folder.store.create(stored.path(), 0600);
    } catch (FsException e) {
      throw failure(e);
    }
    try {
      writeHeader(open);
      // The marker comes after the journal, since only the journal leads to its removal.
      writeOrigin(open, new JournalOrigin(markVault(), folder.identities()));
    } catch (FsException e) {
      Cleanup.undoAfter(e, open::close);
      Cleanup.undoAfter(e, () -> SessionMarker.remove(vault, id));
      Cleanup.undoAfter(e, stored::remove);
      throw e;
    }
    file = open;
    return open;
  }

  private void writeHeader(StoreFile open) throws FsException {
    try {
      open.write(0, format.header(id), JournalFormat.HEADER_SIZE);
      open.sync();
      folder.store.sync("");
    } catch (FsException e) {
      throw failure(e);
    }
  }

  /** Returns false if the vault's disk is full, where shortening a file must stay possible. */
  private boolean markVault() throws FsException {
    try {
      SessionMarker.create(vault, id);
      return true;
    } catch (FsException e) {
      StorageErrors.rethrowUnlessFullDisk(e);
      Cleanup.LOG.log(Level.DEBUG, "No room for the session's marker: " + e.getMessage());
      return false;
    }
  }

  /** The origin is synced with the first record that needs a sync. */
  private void writeOrigin(StoreFile open, JournalOrigin origin) throws FsException {
    byte[] bytes = format.encode(id, origin);
    try {
      open.write(JournalFormat.HEADER_SIZE, bytes, bytes.length);
    } catch (FsException e) {
      throw failure(e);
    }
    start = JournalFormat.HEADER_SIZE + (long) bytes.length;
    end = start;
    syncedEnd = start;
  }

  @SuppressWarnings("ByteBufferBackingArray") // The format wraps a whole array.
  synchronized void append(List<JournalRecord> records) throws FsException {
    StoreFile open = begin();
    for (int from = 0, to = 0; from < records.size(); from = to) {
      for (int size = 0; to < records.size() && size < IMAGE_BYTES_PER_WRITE; to++) {
        size += records.get(to).image().length;
      }
      ByteBuffer encoded = format.encode(id, end, records.subList(from, to), buffer);
      buffer = encoded.array();
      try {
        open.write(end, buffer, encoded.position());
      } catch (FsException e) {
        throw failure(e);
      }
      end += encoded.position();
      records.subList(from, to).forEach(this::noteAppended);
    }
  }

  private void noteAppended(JournalRecord record) {
    JournalRecord awaited = newFileEnd > syncedEnd ? newFile : null;
    if (record.type() == JournalRecord.Type.SYNCED) {
      if (awaited != null && Arrays.equals(awaited.header(), record.header())) {
        newFileEnd = 0;
      }
    } else if (record.type() == JournalRecord.Type.CREATED && awaited == null) {
      newFile = record;
      newFileEnd = end;
    } else {
      neededEnd = end;
    }
  }

  /**
   * Tells whether a power loss could take a record that recovery needs. The record of a new file is
   * not needed once that file is synced.
   */
  synchronized boolean needsSync() {
    return isUnsure || Math.max(neededEnd, newFileEnd) > syncedEnd;
  }

  /** Others may append meanwhile, but not {@link #clear}. */
  void sync() throws FsException {
    StoreFile open = file;
    long reached = end;
    if (open != null && reached != syncedEnd) {
      sync(open);
      syncedEnd = reached;
    }
  }

  private void sync(StoreFile open) throws FsException {
    try {
      open.sync();
    } catch (FsException e) {
      isUnsure = true;
      throw failure(e);
    }
  }

  boolean isEmpty() {
    return end == start && !isUnsure;
  }

  boolean mustBeCleared() {
    return end > LIMIT || isUnsure;
  }

  synchronized void clear() throws FsException {
    StoreFile open = begin();
    open.truncate(start);
    end = start;
    syncedEnd = end;
    neededEnd = 0;
    newFileEnd = 0;
    sync(open);
    isUnsure = false;
  }

  /**
   * Closes the journal and releases its lock. Unless it is removed, the next unlock recovers from
   * it.
   */
  synchronized void close(boolean removes) throws FsException {
    StoreFile open = file;
    StoredJournal.Claim held = claim;
    isClosed = true;
    file = null;
    claim = null;
    try (held) {
      if (open != null) {
        open.close();
        if (removes) {
          // Not at the unlock, which writes nothing to the vault unless something is changed.
          Cleanup.bestEffort(folder::expireKeptInVault);
          SessionMarker.remove(vault, id);
          stored.remove();
        }
      }
    }
  }

  /**
   * Words a failure of the journal for the caller. A full disk keeps its errno. Any other becomes
   * {@code EIO}, since it is not about the caller's file.
   */
  private FsException failure(FsException cause) {
    Errno errno = StorageErrors.isFullDisk(cause) ? cause.errno() : Errno.EIO;
    return new FsException(errno, cause.errno().description() + FAILURE + folder.folder, cause);
  }

  /** Tells a failure of the journal's disk from one of the vault's. */
  public static boolean isOwnFailure(FsException failure) {
    return String.valueOf(failure.getMessage()).contains(FAILURE);
  }
}
