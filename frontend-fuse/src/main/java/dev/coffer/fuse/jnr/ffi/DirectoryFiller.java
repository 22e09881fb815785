package dev.coffer.fuse.jnr.ffi;

import dev.coffer.fs.volume.Attributes;
import java.nio.ByteBuffer;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.FuseFillDir;

/** Adds entries to the list that a driver passes to {@code readdir}. */
public final class DirectoryFiller {
  private final Pointer list;
  private final FuseFillDir function;
  private final Pointer stat = Natives.zeros(Field.MAX_STRUCT_SIZE);

  public DirectoryFiller(Pointer list, Pointer function) {
    this.list = list;
    this.function = Natives.function(FuseFillDir.class, function);
  }

  /**
   * Adds an entry, and tells whether the driver wants more.
   *
   * @param attributes if null, the driver asks for them when it needs them
   */
  public boolean add(String name, @Nullable Attributes attributes) {
    if (attributes != null) {
      Structs.put(attributes, stat);
    }
    ByteBuffer text = ByteBuffer.wrap(Natives.terminated(name));
    return function.apply(list, text, attributes == null ? null : stat, 0) == 0;
  }
}
