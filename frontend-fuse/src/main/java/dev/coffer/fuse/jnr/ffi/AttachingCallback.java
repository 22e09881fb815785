package dev.coffer.fuse.jnr.ffi;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.CallbackThreadInitializer;
import com.sun.jna.Native;
import java.util.function.ToIntBiFunction;
import jnr.ffi.Pointer;

/**
 * A callback for a path and a struct, which leaves the thread that calls it attached to the JVM.
 *
 * <p>On Windows, jnr-ffi attaches a driver's thread before every callback and detaches it again.
 * Each callback then gets a new {@link Thread}, without the ciphers and buffers that threads keep.
 * JNA can leave a thread attached until it ends, and jnr-ffi does not detach such a thread. So it
 * is enough that one frequent callback goes through JNA.
 */
public final class AttachingCallback implements Callback {
  private final ToIntBiFunction<String, Pointer> body;

  /** The body must not throw, since JNA would report that as success. */
  public AttachingCallback(ToIntBiFunction<String, Pointer> body) {
    this.body = body;
    Native.setCallbackThreadInitializer(
        this,
        new CallbackThreadInitializer(/* daemon= */ true, /* detach= */ false, "coffer-jnr-fuse"));
  }

  /** Returns the native function, which lives only as long as this object. */
  public long address() {
    return com.sun.jna.Pointer.nativeValue(CallbackReference.getFunctionPointer(this));
  }

  /** JNA finds this method by its name. */
  public int callback(com.sun.jna.Pointer path, com.sun.jna.Pointer struct) {
    return body.applyAsInt(
        path.getString(0, "UTF-8"),
        Pointer.wrap(jnr.ffi.Runtime.getSystemRuntime(), com.sun.jna.Pointer.nativeValue(struct)));
  }
}
