package dev.coffer.fuse.jnr.ffi;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.CallbackThreadInitializer;
import com.sun.jna.Native;
import java.util.function.ToIntBiFunction;
import jnr.ffi.Pointer;

/**
 * A callback that leaves the thread that calls it attached to the JVM. Its body must not throw,
 * since JNA would report that as success.
 *
 * <p>jnr-ffi attaches a driver's thread before a callback and detaches it again: always on Windows,
 * and elsewhere for a thread's first thousand calls. Each such callback gets a new {@link Thread},
 * without the buffers that threads keep. JNA can leave a thread attached until it ends, and jnr-ffi
 * does not detach such a thread. So it is enough that the frequent callbacks go through JNA, which
 * finds each one's method by the name {@code callback}.
 */
public final class AttachingCallback {
  private final Callback target;

  private AttachingCallback(Callback target) {
    this.target = target;
    Native.setCallbackThreadInitializer(
        target,
        new CallbackThreadInitializer(/* daemon= */ true, /* detach= */ false, "coffer-jnr-fuse"));
  }

  public static AttachingCallback forAttributes(ToIntBiFunction<String, Pointer> body) {
    return new AttachingCallback(new ForAttributes(body));
  }

  public static AttachingCallback forTransfer(Transfer body) {
    return new AttachingCallback(new ForTransfer(body));
  }

  /** Returns the native function, which lives only as long as this object. */
  public long address() {
    return com.sun.jna.Pointer.nativeValue(CallbackReference.getFunctionPointer(target));
  }

  private static Pointer wrap(com.sun.jna.Pointer pointer) {
    return Pointer.wrap(
        jnr.ffi.Runtime.getSystemRuntime(), com.sun.jna.Pointer.nativeValue(pointer));
  }

  /** The form of {@code getattr}. */
  public record ForAttributes(ToIntBiFunction<String, Pointer> body) implements Callback {
    public int callback(com.sun.jna.Pointer path, com.sun.jna.Pointer struct) {
      return body.applyAsInt(path.getString(0, "UTF-8"), wrap(struct));
    }
  }

  /** A read or a write, which needs no path. */
  public interface Transfer {
    int run(Pointer buffer, long size, long position, Pointer info);
  }

  /** The form of {@code read} and {@code write}. */
  public record ForTransfer(Transfer body) implements Callback {
    /** JNA has no type for {@code size_t}, which is as wide as a pointer. */
    public int callback(
        com.sun.jna.Pointer path,
        com.sun.jna.Pointer buffer,
        com.sun.jna.Pointer size,
        long position,
        com.sun.jna.Pointer info) {
      return body.run(wrap(buffer), com.sun.jna.Pointer.nativeValue(size), position, wrap(info));
    }
  }
}
