package dev.coffer.fuse.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.volume.Name;
import dev.coffer.fuse.mount.NativeBuffer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;

/**
 * A worker's current request: {@code fuse_in_header}, then the arguments, which are taken in the
 * order of their struct in {@code linux/fuse.h}.
 */
public final class Request {
  /** The most data in one read or write. */
  static final int MAX_DATA = 1024 * 1024;

  private static final int HEADER_SIZE = 40;
  private static final int ROOM_FOR_ARGUMENTS = 4096;

  public final NativeBuffer buffer = new NativeBuffer(MAX_DATA + ROOM_FOR_ARGUMENTS);

  private final ByteBuffer bytes = buffer.bytes;
  private final CharsetDecoder decoder = UTF_8.newDecoder();

  /** Moves to the first argument. */
  void begin() {
    bytes.position(HEADER_SIZE);
  }

  int opcode() {
    return bytes.getInt(4);
  }

  long unique() {
    return bytes.getLong(8);
  }

  long nodeId() {
    return bytes.getLong(16);
  }

  int uid() {
    return bytes.getInt(24);
  }

  int gid() {
    return bytes.getInt(28);
  }

  /** Returns the calling thread's id, or 0 if it lies outside the mount's pid namespace. */
  int pid() {
    return bytes.getInt(32);
  }

  int nextInt() {
    return bytes.getInt();
  }

  long nextLong() {
    return bytes.getLong();
  }

  void skip(int count) {
    bytes.position(bytes.position() + count);
  }

  ByteBuffer nextBytes(int count) {
    ByteBuffer slice = bytes.slice(bytes.position(), count);
    skip(count);
    return slice;
  }

  private byte[] nextString() {
    int length = 0;
    while (bytes.get(bytes.position() + length) != 0) {
      length++;
    }
    byte[] string = new byte[length];
    bytes.get(string);
    skip(1);
    return string;
  }

  /** Takes an attribute's name, which must be UTF-8. */
  String nextText() throws FsException {
    try {
      return decoder.decode(ByteBuffer.wrap(nextString())).toString();
    } catch (CharacterCodingException e) {
      throw new FsException(Errno.EILSEQ);
    }
  }

  String nextLinkTarget() {
    return ByteNames.toText(nextString());
  }

  Name nextName() throws FsException {
    return Name.of(ByteNames.toText(nextString()));
  }
}
