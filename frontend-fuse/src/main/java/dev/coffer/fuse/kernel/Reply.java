package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fuse.common.FileModes;
import dev.coffer.fuse.mount.NativeBuffer;
import java.nio.ByteBuffer;
import java.time.Instant;

/** A worker's current reply: {@code fuse_out_header}, then structs of {@code linux/fuse.h}. */
public final class Reply {
  private static final int HEADER_SIZE = 16;
  private static final int ENTRY_SIZE = 128;
  private static final int DIRENT_HEAD_SIZE = 24;
  private static final int NOTIFY_STORE = 4;
  private static final int STORE_HEAD_SIZE = 24;
  private static final int SECTOR = 512;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** Programs size their writes by this, and each write is one request. */
  private static final int PREFERRED_IO_SIZE = 128 * 1024;

  final NativeBuffer buffer = new NativeBuffer(HEADER_SIZE + Request.MAX_DATA);
  public final ByteBuffer bytes = buffer.bytes;

  void begin(long unique) {
    bytes.clear().putInt(0).putInt(0).putLong(unique);
  }

  /** Allows no more than {@code size} bytes after the header. */
  void limit(int size) throws FsException {
    if (size < 0) {
      throw new FsException(Errno.EINVAL);
    }
    bytes.limit(HEADER_SIZE + size);
  }

  /** Replaces whatever was written so far. */
  void fail(int errno) {
    bytes.position(HEADER_SIZE).putInt(4, -errno);
  }

  void end() {
    bytes.putInt(0, bytes.position());
  }

  /** Starts a {@code FUSE_NOTIFY_STORE} instead, with room for a file's first bytes. */
  void beginContentNotice(long nodeId, int room) {
    bytes.clear().putInt(0).putInt(NOTIFY_STORE).putLong(0);
    bytes.putLong(nodeId).putLong(0).putInt(0).putInt(0).limit(bytes.position() + room);
  }

  void endContentNotice() {
    bytes.putInt(HEADER_SIZE + 2 * Long.BYTES, bytes.position() - HEADER_SIZE - STORE_HEAD_SIZE);
    end();
  }

  void zeros(int count) {
    for (int i = 0; i < count; i++) {
      bytes.put((byte) 0);
    }
  }

  /** Writes {@code fuse_entry_out}. Node ids are never reused, so the generation stays 0. */
  void entry(long nodeId, long nameLease, Attributes attributes) {
    bytes.putLong(nodeId).putLong(0);
    bytes.putLong(nameLease / NANOS_PER_SECOND).putLong(attributes.lease() / NANOS_PER_SECOND);
    bytes.putInt(nanosOf(nameLease)).putInt(nanosOf(attributes.lease()));
    attr(attributes);
  }

  /** Writes a {@code fuse_entry_out} that tells the kernel nothing. */
  void noEntry() {
    zeros(ENTRY_SIZE);
  }

  /** Writes a {@code fuse_entry_out} for a name that is missing, with a lease under a second. */
  void missingEntry(int leaseNanos) {
    bytes.putLong(0).putLong(0).putLong(0).putLong(0).putInt(leaseNanos).putInt(0);
    zeros(ENTRY_SIZE - 4 * Long.BYTES - 2 * Integer.BYTES);
  }

  /** Writes {@code fuse_attr_out}. */
  void attributes(Attributes attributes) {
    bytes.putLong(attributes.lease() / NANOS_PER_SECOND).putInt(nanosOf(attributes.lease()));
    bytes.putInt(0);
    attr(attributes);
  }

  /** Writes {@code fuse_open_out}. */
  void opened(long handle, int flags) {
    bytes.putLong(handle).putInt(flags).putInt(0);
  }

  boolean hasRoomForListed(byte[] name) {
    return bytes.remaining() >= ENTRY_SIZE + DIRENT_HEAD_SIZE + name.length + padding(name);
  }

  /** Writes {@code fuse_dirent}, which follows its entry in a listing. */
  void listed(long inode, long nextOffset, int mode, byte[] name) {
    bytes
        .putLong(inode)
        .putLong(nextOffset)
        .putInt(name.length)
        .putInt((mode & FileModes.TYPE) >> 12)
        .put(name);
    zeros(padding(name));
  }

  private void attr(Attributes of) {
    Instant accessed = of.accessed();
    Instant modified = of.modified();
    Instant changed = of.changed();
    bytes.putLong(of.inode()).putLong(of.size()).putLong((of.size() + SECTOR - 1) / SECTOR);
    bytes.putLong(accessed.getEpochSecond());
    bytes.putLong(modified.getEpochSecond());
    bytes.putLong(changed.getEpochSecond());
    bytes.putInt(accessed.getNano()).putInt(modified.getNano()).putInt(changed.getNano());
    bytes.putInt(FileModes.of(of)).putInt(of.links());
    bytes.putInt(of.uid()).putInt(of.gid()).putInt(0).putInt(PREFERRED_IO_SIZE).putInt(0);
  }

  private static int nanosOf(long lease) {
    return (int) (lease % NANOS_PER_SECOND);
  }

  private static int padding(byte[] name) {
    return -name.length & 7;
  }
}
