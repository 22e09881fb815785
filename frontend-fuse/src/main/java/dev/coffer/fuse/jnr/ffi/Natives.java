package dev.coffer.fuse.jnr.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.kenai.jffi.MemoryIO;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import jnr.ffi.Pointer;
import jnr.ffi.provider.jffi.ClosureHelper;

/** Helpers that read and write native memory. */
public final class Natives {
  private Natives() {}

  public static ByteBuffer bytes(Pointer start, long length) {
    return MemoryIO.getInstance().newDirectByteBuffer(start.address(), Math.toIntExact(length));
  }

  /** Returns memory that is freed once it is unreachable. */
  static Pointer zeros(int size) {
    return jnr.ffi.Runtime.getSystemRuntime().getMemoryManager().allocateDirect(size, true);
  }

  public static <T> T function(Class<T> type, Pointer address) {
    ClosureHelper helper = ClosureHelper.getInstance();
    return helper.getNativeConveter(type).fromNative(address, helper.getFromNativeContext());
  }

  static byte[] terminated(String text) {
    return (text + '\0').getBytes(UTF_8);
  }

  /** Writes a C string, or fails if it does not fit: a truncated path would name another file. */
  public static void put(String text, Pointer buffer, long room) throws FsException {
    byte[] bytes = terminated(text);
    if (bytes.length > room) {
      throw new FsException(Errno.ENAMETOOLONG);
    }
    buffer.put(0, bytes, 0, bytes.length);
  }

  /** Returns a {@code fuse_args} with all that it points to, in one piece of memory. */
  public static Pointer arguments(String... texts) {
    int word = jnr.ffi.Runtime.getSystemRuntime().addressSize();
    int vector = 3 * word;
    int next = vector + (texts.length + 1) * word;
    int size = next + Stream.of(texts).mapToInt(text -> terminated(text).length).sum();
    Pointer memory = zeros(size);
    memory.putInt(0, texts.length);
    memory.putAddress(word, memory.address() + vector);
    for (int i = 0; i < texts.length; i++) {
      byte[] text = terminated(texts[i]);
      memory.putAddress(vector + (long) i * word, memory.address() + next);
      memory.put(next, text, 0, text.length);
      next += text.length;
    }
    return memory;
  }
}
