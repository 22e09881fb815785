package dev.coffer.crypto.foreign.securefs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignCipher;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The numbers and byte strings of one protobuf message. An absent field is 0 or empty. */
final class ProtobufMessage {
  private final String file;
  private final Map<Long, Long> numbers = new HashMap<>();
  private final Map<Long, byte[]> strings = new HashMap<>();

  /** {@code file} names the source in messages. */
  ProtobufMessage(String file, byte[] content) throws UnsupportedVaultException {
    this.file = file;
    ByteBuffer in = ByteBuffer.wrap(content);
    while (in.hasRemaining()) {
      long tag = varint(in);
      switch ((int) (tag & 7)) {
        case 0 -> numbers.put(tag >>> 3, varint(in));
        case 1 -> take(in, Long.BYTES);
        case 2 -> strings.put(tag >>> 3, take(in, varint(in)));
        case 5 -> take(in, Integer.BYTES);
        default -> throw malformed();
      }
    }
  }

  private long varint(ByteBuffer in) throws UnsupportedVaultException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && in.hasRemaining(); shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw malformed();
  }

  private byte[] take(ByteBuffer in, long length) throws UnsupportedVaultException {
    if (length < 0 || length > in.remaining()) {
      throw malformed();
    }
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return bytes;
  }

  private UnsupportedVaultException malformed() {
    return ConfigFields.damaged(file, "it is no protobuf message");
  }

  boolean has(long field) {
    return numbers.containsKey(field) || strings.containsKey(field);
  }

  long number(long field) {
    return numbers.getOrDefault(field, 0L);
  }

  byte[] bytes(long field) {
    return strings.getOrDefault(field, new byte[0]);
  }

  ProtobufMessage message(long field) throws UnsupportedVaultException {
    return new ProtobufMessage(file, bytes(field));
  }

  void wipe() {
    strings.values().forEach(ForeignCipher::wipe);
  }
}
