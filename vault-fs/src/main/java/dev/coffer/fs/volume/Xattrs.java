package dev.coffer.fs.volume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.crypto.AEADBadTagException;
import org.jspecify.annotations.Nullable;

/**
 * The extended attributes of one node, which never change and always keep the limits. A name has no
 * namespace: it is what follows {@code user.} on Linux.
 */
public final class Xattrs {
  public static final Xattrs NONE = new Xattrs(new TreeMap<>());

  /** The one value that may pass {@link #MAX_VALUE}. macOS reads and writes it in pieces. */
  public static final String RESOURCE_FORK = "com.apple.ResourceFork";

  /** Linux cannot pass on a longer value, name or list of names. */
  public static final int MAX_VALUE = 64 * 1024;

  /** Of all names and values together. */
  public static final int MAX_TOTAL = 1024 * 1024;

  private static final int MAX_LIST = 64 * 1024;
  private static final int MAX_NAME = 250;
  private static final int ADDED_IN_LIST = "user.\0".length();

  /** What must hold of a name before it is set. */
  public enum Expect {
    ANYTHING,
    ABSENT,
    PRESENT
  }

  /** Gives the attributes that are to replace the present ones. It runs under the node's lock. */
  public interface Change {
    Xattrs apply(Xattrs present) throws FsException;
  }

  /** Buffers, since they compare by content. */
  private final SortedMap<String, ByteBuffer> values;

  private Xattrs(SortedMap<String, ByteBuffer> values) {
    this.values = values;
  }

  public static FsException damage(String stored) {
    return new FsException(
        Errno.EIO,
        "Damaged: extended attributes (stored as " + stored + ")",
        new AEADBadTagException());
  }

  /** Tells attributes that are lost from storage that has failed to give them. */
  public static boolean isDamage(FsException failure) {
    return failure.getCause() instanceof AEADBadTagException;
  }

  /** Returns the names in their order as texts. */
  public List<String> names() {
    return List.copyOf(values.keySet());
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public byte[] get(String name) throws FsException {
    ByteBuffer value = values.get(name);
    if (value == null) {
      throw new FsException(Errno.ENOATTR);
    }
    byte[] copy = new byte[value.capacity()];
    value.get(0, copy);
    return copy;
  }

  public Xattrs with(String name, byte[] value, Expect expected) throws FsException {
    if (expected == Expect.ABSENT && has(name)) {
      throw new FsException(Errno.EEXIST);
    } else if (expected == Expect.PRESENT && !has(name)) {
      throw new FsException(Errno.ENOATTR);
    }
    return with(Map.of(name, value));
  }

  public Xattrs with(Map<String, byte[]> more) throws FsException {
    SortedMap<String, ByteBuffer> all = new TreeMap<>(values);
    for (Map.Entry<String, byte[]> each : more.entrySet()) {
      requireValid(each.getKey(), each.getValue().length);
      all.put(each.getKey(), ByteBuffer.wrap(each.getValue().clone()));
    }
    long names = all.keySet().stream().mapToLong(name -> name.getBytes(UTF_8).length).sum();
    if (names + (long) all.size() * ADDED_IN_LIST > MAX_LIST
        || names + all.values().stream().mapToLong(ByteBuffer::capacity).sum() > MAX_TOTAL) {
      throw new FsException(Errno.E2BIG, "A file's extended attributes would be too large");
    }
    return new Xattrs(all);
  }

  public Xattrs without(String name) throws FsException {
    SortedMap<String, ByteBuffer> rest = new TreeMap<>(values);
    if (rest.remove(name) == null) {
      throw new FsException(Errno.ENOATTR);
    }
    return new Xattrs(rest);
  }

  private static void requireValid(String name, int size) throws FsException {
    byte[] bytes = name.getBytes(UTF_8);
    if (name.isEmpty() || name.indexOf('\0') >= 0) {
      throw new FsException(Errno.EINVAL);
    } else if (!new String(bytes, UTF_8).equals(name)) {
      throw new FsException(Errno.EILSEQ);
    } else if (bytes.length > MAX_NAME) {
      throw new FsException(Errno.ERANGE, "An attribute's name has at most " + MAX_NAME + " bytes");
    } else if (size > MAX_VALUE && !name.equals(RESOURCE_FORK)) {
      throw new FsException(Errno.E2BIG, "An attribute's value has at most 64 KiB");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Xattrs that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
