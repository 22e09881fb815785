package dev.coffer.fs.history;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Node;
import java.nio.ByteBuffer;

/**
 * A handle that can write. It has history keep the old content first, and make room if the disk is
 * full.
 */
final class HistoryHandle implements Handle {
  private final Handle file;
  private final Recorder recorder;
  private final Upkeep upkeep;
  private final Retention retention;

  /**
   * Set if all of the content was written through this handle. Adding to it then destroys nothing.
   */
  private volatile boolean isFilling;

  /** Until when a write needs no new copy, in microseconds since 1970. */
  private volatile long coveredUntil = Long.MIN_VALUE;

  HistoryHandle(Handle file, boolean isEmpty, Recorder recorder, Upkeep upkeep) {
    this.file = file;
    this.recorder = recorder;
    this.upkeep = upkeep;
    this.retention = upkeep.retention;
    if (isEmpty) {
      wasEmptied();
    }
  }

  private void wasEmptied() {
    isFilling = true;
    coverInterval();
  }

  private void coverInterval() {
    coveredUntil = upkeep.log.now() + Recorder.COPY_INTERVAL.toNanos() / 1000;
  }

  /** Runs before a change of the content from {@code position} on. */
  private void beforeChangeAt(long position) throws FsException {
    recorder.separateIfKept(file.node());
    if (upkeep.log.now() >= coveredUntil
        && !(isFilling && position >= file.size())
        && upkeep.isOn()) {
      recorder.beforeWriteInPlace(file.node());
      coverInterval();
    }
  }

  /** Returns by how much the file grows if it is to reach {@code end}. */
  private long growthTo(long end) throws FsException {
    return Math.max(0, end - file.size());
  }

  @Override
  public Node node() {
    return file.node();
  }

  @Override
  public long size() throws FsException {
    return file.size();
  }

  @Override
  public int read(long position, ByteBuffer into) throws FsException {
    return file.read(position, into);
  }

  @Override
  public void write(long position, ByteBuffer from) throws FsException {
    beforeChangeAt(position);
    int start = from.position();
    retention.retrying(growthTo(position), () -> file.write(position, from.position(start)));
  }

  /** An append that a full disk has cut short goes on with the bytes that it had not taken. */
  @Override
  public long append(ByteBuffer from) throws FsException {
    beforeChangeAt(file.size());
    return retention.calling(0, () -> file.append(from));
  }

  @Override
  public void truncate(long size) throws FsException {
    if (size > 0) {
      if (size != file.size()) {
        beforeChangeAt(size);
      }
    } else if (file.size() > 0) {
      recorder.separateIfKept(file.node());
      if (upkeep.isOn()) {
        recorder.beforeEmptying(file.node());
      }
      wasEmptied();
    }
    retention.retrying(growthTo(size), () -> file.truncate(size));
  }

  @Override
  public void allocate(long position, long length, boolean keepsSize) throws FsException {
    long growth = growthTo(position + length);
    if (growth > 0 && !keepsSize) {
      beforeChangeAt(file.size());
    }
    retention.retrying(growth, () -> file.allocate(position, length, keepsSize));
  }

  @Override
  public void zero(long position, long length, boolean keepsSize) throws FsException {
    beforeChangeAt(position);
    retention.retrying(
        keepsSize ? 0 : growthTo(position + length), () -> file.zero(position, length, keepsSize));
  }

  @Override
  public void store() throws FsException {
    retention.retrying(0, file::store);
  }

  @Override
  public void flush() throws FsException {
    retention.retrying(0, file::flush);
  }

  @Override
  public void sync() throws FsException {
    retention.retrying(0, file::sync);
  }

  /** A close cannot be tried again, so room is made for a flush before it. */
  @Override
  public void close() throws FsException {
    try (file) {
      if (retention.size() > 0 || upkeep.isOn()) {
        Cleanup.ignoring(this::flush, Errno.EBADF);
      }
    }
  }

  @Override
  public void release() {
    file.release();
  }
}
