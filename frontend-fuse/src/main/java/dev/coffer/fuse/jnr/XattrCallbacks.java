package dev.coffer.fuse.jnr;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Xattrs;
import dev.coffer.fuse.common.XattrDialect;
import java.io.IOException;
import java.util.Arrays;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;

/** The callbacks for extended attributes. */
record XattrCallbacks(CallbackGuard guard, XattrDialect dialect) {
  void addTo(Operations table) {
    table.listxattr.set(
        (path, into, room) ->
            guard.call(tree -> put(dialect.list(xattrs(tree, path)), into, room)));
    table.removexattr.set(this::remove);
    if (dialect == XattrDialect.MAC) {
      table.setWithPositions(this::get, this::set);
    } else {
      table.getxattr.set((path, name, into, room) -> get(path, name, into, room, 0));
      table.setxattr.set((path, name, from, size, flags) -> set(path, name, from, size, flags, 0));
    }
  }

  private static Xattrs xattrs(PathVolume tree, String path) throws IOException {
    return tree.find(path, at -> tree.volume.xattrs(at.existing()));
  }

  private int get(String path, String given, @Nullable Pointer into, long room, int position) {
    if (!dialect.isKept(given)) {
      // Linux asks for security.capability before every cached write, so this must be cheap.
      return guard.failure(Errno.ENOTSUP);
    }
    return guard.call(
        tree -> {
          String name = nameOf(given, position);
          byte[] value = xattrs(tree, path).get(name);
          if (isFork(name) && room > 0) {
            int start = (int) Math.min(Integer.toUnsignedLong(position), value.length);
            int end = start + (int) Math.min(room, value.length - start);
            return put(Arrays.copyOfRange(value, start, end), into, room);
          }
          return put(value, into, room);
        });
  }

  /** Copies an answer out and returns its length. A buffer size of 0 asks only for the length. */
  private static int put(byte[] answer, @Nullable Pointer into, long room) throws FsException {
    if (into != null && room > 0) {
      if (answer.length > room) {
        throw new FsException(Errno.ERANGE);
      }
      into.put(0, answer, 0, answer.length);
    }
    return answer.length;
  }

  private int set(
      String path, String given, @Nullable Pointer from, long size, int flags, int position) {
    return guard.run(
        tree -> {
          String name = nameOf(given, position);
          Xattrs.Expect expected = dialect.expected(flags);
          if (Integer.toUnsignedLong(position) + size > Xattrs.MAX_TOTAL) {
            throw new FsException(Errno.E2BIG);
          }
          byte[] value = new byte[(int) size];
          if (from != null) {
            from.get(0, value, 0, value.length);
          }
          change(
              tree,
              path,
              all -> {
                byte[] kept = isFork(name) && all.has(name) ? all.get(name) : new byte[0];
                byte[] whole = Arrays.copyOf(kept, Math.max(kept.length, position + value.length));
                System.arraycopy(value, 0, whole, position, value.length);
                return all.with(name, whole, expected);
              });
        });
  }

  private int remove(String path, String given) {
    return guard.run(
        tree -> {
          String name = nameOf(given, 0);
          change(tree, path, all -> all.without(name));
        });
  }

  private static void change(PathVolume tree, String path, Xattrs.Change change)
      throws IOException {
    tree.change(path, at -> tree.volume.changeXattrs(at.existing(), change));
  }

  /** A resource fork is read and written like a file: in pieces, and a write never shortens it. */
  private boolean isFork(String name) {
    return dialect == XattrDialect.MAC && name.equals(Xattrs.RESOURCE_FORK);
  }

  /**
   * Returns the stored name. A name with U+FFFD is refused, since bytes that are not UTF-8 arrive
   * as that character.
   */
  private String nameOf(String given, int position) throws FsException {
    if (given.indexOf(0xfffd) >= 0) {
      throw new FsException(Errno.EILSEQ);
    } else if (position != 0 && !isFork(given)) {
      throw new FsException(Errno.EINVAL);
    }
    return dialect.stored(given);
  }
}
