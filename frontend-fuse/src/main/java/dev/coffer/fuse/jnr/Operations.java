package dev.coffer.fuse.jnr;

import dev.coffer.fs.system.Os;
import dev.coffer.fuse.jnr.ffi.AttachingCallback;
import java.util.ArrayList;
import java.util.List;
import jnr.ffi.Struct;
import jnr.ffi.annotations.Delegate;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FuseOperations;

/** The table of callbacks, with what jnr-fuse lacks. It is public only for jnr-ffi. */
public final class Operations extends FuseOperations {
  /** WinFsp's first addition to the table. The other libraries must get a table without it. */
  final @Nullable Func<GetPath> getpath = Os.WINDOWS.isCurrent() ? func(GetPath.class) : null;

  /** Gives a path in the letter case in which it is listed. */
  public interface GetPath {
    @Delegate
    int call(
        java.lang.String path,
        jnr.ffi.Pointer into,
        @jnr.ffi.types.size_t long room,
        jnr.ffi.Pointer file);
  }

  /** macOS's {@code getxattr}. */
  public interface GetAt {
    @Delegate
    int call(
        java.lang.String path,
        java.lang.String name,
        jnr.ffi.Pointer into,
        @jnr.ffi.types.size_t long room,
        int position);
  }

  /** macOS's {@code setxattr}. */
  public interface SetAt {
    @Delegate
    int call(
        java.lang.String path,
        java.lang.String name,
        jnr.ffi.Pointer from,
        @jnr.ffi.types.size_t long size,
        int flags,
        int position);
  }

  /** Keeps callbacks reachable. Their native side lives only as long as the Java object. */
  private final List<Object> kept = new ArrayList<>();

  Operations() {
    super(jnr.ffi.Runtime.getSystemRuntime());
    // The library may go on reading the table, so it must not lie on the heap.
    useMemory(getRuntime().getMemoryManager().allocateDirect(Struct.size(this), true));
  }

  /** WinFsp has {@code getdir} before {@code readlink}, unlike libfuse and jnr-fuse. */
  void swapReadlinkAndGetdir() {
    jnr.ffi.Pointer memory = Struct.getMemory(this);
    long word = getRuntime().addressSize();
    long second = memory.getAddress(word);
    memory.putAddress(word, memory.getAddress(2 * word));
    memory.putAddress(2 * word, second);
  }

  /** The flags are bits of one word, although jnr-fuse declares them as bytes. */
  void setFlags(int bits) {
    Struct.getMemory(this).putInt(flag_nullpath_ok.offset(), bits);
  }

  /** Sets macOS's xattr callbacks, whose position parameter jnr-fuse's types lack. */
  void setWithPositions(GetAt get, SetAt set) {
    put(getxattr, GetAt.class, get);
    put(setxattr, SetAt.class, set);
  }

  void replace(Func<?> place, AttachingCallback callback) {
    kept.add(callback);
    Struct.getMemory(this).putAddress(place.offset(), callback.address());
  }

  private <T> void put(Func<?> place, Class<T> type, T callback) {
    kept.add(callback);
    Struct.getMemory(this)
        .putPointer(
            place.offset(), getRuntime().getClosureManager().getClosurePointer(type, callback));
  }
}
