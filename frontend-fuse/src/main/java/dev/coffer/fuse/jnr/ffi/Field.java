package dev.coffer.fuse.jnr.ffi;

import java.util.function.Function;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;

/**
 * The place of an integer in a struct. jnr-fuse knows each system's layouts, but works them out
 * anew for every struct that it wraps, which costs more than most callbacks do.
 */
record Field(int offset, int size) {
  /** Room for any struct that the adapter uses, on any system. */
  static final int MAX_STRUCT_SIZE = 256;

  /** Finds a member by filling it with ones in a blank struct, since jnr-ffi hides its size. */
  static Field of(Function<Pointer, Struct.NumberField> member) {
    Pointer blank = Natives.zeros(MAX_STRUCT_SIZE);
    Struct.NumberField field = member.apply(blank);
    field.set(-1L);
    int offset = Math.toIntExact(field.offset());
    int size = 0;
    while (blank.getByte(offset + size) != 0) {
      size++;
    }
    if (size != Short.BYTES && size != Integer.BYTES && size != Long.BYTES) {
      throw new IllegalStateException("A struct's member has " + size + " bytes");
    }
    return new Field(offset, size);
  }

  long get(Pointer struct) {
    return switch (size) {
      case Short.BYTES -> struct.getShort(offset);
      case Integer.BYTES -> struct.getInt(offset);
      default -> struct.getLongLong(offset);
    };
  }

  void set(Pointer struct, long value) {
    switch (size) {
      case Short.BYTES -> struct.putShort(offset, (short) value);
      case Integer.BYTES -> struct.putInt(offset, (int) value);
      default -> struct.putLongLong(offset, value);
    }
  }
}
