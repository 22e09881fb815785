package dev.coffer.fs.linux;

import static dev.coffer.fs.linux.LinuxLibc.C;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jnr.ffi.Pointer;

/**
 * A Linux file descriptor that threads share. It is closed only once no call uses it, since the
 * kernel gives its number to the next file that is opened.
 */
public final class Descriptor {
  /** Recent kernels pass this size on to a FUSE driver, and davfs2 refuses more than 16 KiB. */
  private static final int LISTING_ROOM = 8 * 1024;

  private final int number;
  private int calls;
  private boolean isClosed;

  /** A call that needs the descriptor's number, which stays valid until it returns. */
  public interface Use<T> {
    T of(int number) throws FsException;
  }

  /** Makes an entry of a listing from its name, and its type as {@link Statx#type} or else 0. */
  public interface Lister<T> {
    T entry(byte[] name, int type);
  }

  private Descriptor(int number) {
    this.number = number;
  }

  public static Descriptor open(int directory, String name, int flags) throws FsException {
    return open(directory, name, flags, 0);
  }

  static Descriptor open(int directory, String name, int flags, int mode) throws FsException {
    return openAt(directory, Scratch.ofThread().path(name), flags, mode);
  }

  /** Takes a name that need not be UTF-8. */
  public static Descriptor open(int directory, byte[] name, int flags) throws FsException {
    return openAt(directory, Scratch.ofThread().path(name), flags, 0);
  }

  private static Descriptor openAt(int directory, long path, int flags, int mode)
      throws FsException {
    int number;
    do {
      number = C.openat(directory, path, flags | Linux.O_CLOEXEC, mode);
    } while (LinuxLibc.mustRepeat(number));
    return new Descriptor(number);
  }

  public <T> T use(Use<T> use) throws FsException {
    enter();
    try {
      return use.of(number);
    } finally {
      leave();
    }
  }

  /** Fills {@code into}, unless the file ends first. */
  public void read(long position, ByteBuffer into) throws FsException {
    Scratch.Area area = Scratch.ofThread().data(into.remaining());
    enter();
    try {
      for (long at = position; into.hasRemaining(); ) {
        long count = C.pread(number, area.address, Math.min(into.remaining(), area.size), at);
        if (count == 0) {
          return;
        } else if (!LinuxLibc.mustRepeat(count)) {
          into.put(into.position(), area.bytes, 0, (int) count);
          into.position(into.position() + (int) count);
          at += count;
        }
      }
    } finally {
      leave();
    }
  }

  /** As {@link #read}, for a direct buffer. It leaves no copy in the thread's scratch memory. */
  public void readDirect(long position, ByteBuffer into) throws FsException {
    if (!into.isDirect() || into.isReadOnly()) {
      throw new IllegalArgumentException("the buffer must be direct and writable");
    }
    enter();
    try {
      for (long at = position; into.hasRemaining(); ) {
        long address = Pointer.wrap(LinuxLibc.RUNTIME, into.slice()).address();
        long count = C.pread(number, address, into.remaining(), at);
        if (count == 0) {
          return;
        } else if (!LinuxLibc.mustRepeat(count)) {
          into.position(into.position() + (int) count);
          at += count;
        }
      }
    } finally {
      Reference.reachabilityFence(into);
      leave();
    }
  }

  void write(long position, byte[] from, int length) throws FsException {
    Scratch.Area area = Scratch.ofThread().data(length);
    enter();
    try {
      for (int done = 0; done < length; ) {
        int offered = Math.min(length - done, area.size);
        area.bytes.put(0, from, done, offered);
        long count = C.pwrite(number, area.address, offered, position + done);
        if (count == 0) {
          throw new FsException(Errno.EIO, "The storage took no more bytes");
        } else if (!LinuxLibc.mustRepeat(count)) {
          done += (int) count;
        }
      }
    } finally {
      leave();
    }
  }

  long size() throws FsException {
    enter();
    try {
      return Statx.sizeOf(number);
    } finally {
      leave();
    }
  }

  void setSize(long size) throws FsException {
    while (use(same -> LinuxLibc.mustRepeat(C.ftruncate(same, size)))) {}
  }

  void sync() throws FsException {
    while (use(same -> LinuxLibc.mustRepeat(C.fsync(same)))) {}
  }

  /** Lists a directory that has just been opened, without {@code .} and {@code ..}. */
  public <T> List<T> list(Lister<T> lister) throws FsException {
    List<T> entries = new ArrayList<>();
    Scratch.Area area = Scratch.ofThread().data(LISTING_ROOM);
    enter();
    try {
      for (long end; (end = C.getdents64(number, area.address, LISTING_ROOM)) != 0; ) {
        if (!LinuxLibc.mustRepeat(end)) {
          addEntries(area.copy(0, (int) end), lister, entries);
        }
      }
      return entries;
    } finally {
      leave();
    }
  }

  /** Reads {@code struct linux_dirent64}: its length is at 16, the type at 18, the name at 19. */
  private static <T> void addEntries(byte[] bytes, Lister<T> lister, List<T> entries) {
    ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    for (int at = 0; at < bytes.length; at += fields.getChar(at + 16)) {
      int start = at + 19;
      int end = start;
      while (bytes[end] != 0) {
        end++;
      }
      boolean isDots = end - start <= 2 && bytes[start] == '.' && bytes[end - 1] == '.';
      if (!isDots) {
        entries.add(lister.entry(Arrays.copyOfRange(bytes, start, end), bytes[at + 18]));
      }
    }
  }

  private synchronized void enter() throws FsException {
    if (isClosed) {
      throw new FsException(Errno.EBADF);
    }
    calls++;
  }

  private synchronized void leave() throws FsException {
    calls--;
    closeIfDue();
  }

  /**
   * Closes the descriptor once no call uses it. A network file system may report a failed write
   * only now; the error then goes to whichever call closes it.
   */
  synchronized void close() throws FsException {
    if (!isClosed) {
      isClosed = true;
      closeIfDue();
    }
  }

  /** Closes a descriptor that was not open for writing. */
  public void drop() {
    try {
      close();
    } catch (FsException e) {
      // Nothing was written that could be lost.
    }
  }

  /**
   * Closes the descriptor if that was asked for and no call uses it. Linux frees the number even if
   * {@code close} fails, so the call is never repeated.
   */
  private void closeIfDue() throws FsException {
    if (isClosed && calls == 0 && C.close(number) < 0 && !LinuxLibc.wasInterrupted()) {
      throw LinuxLibc.lastFailure();
    }
  }
}
