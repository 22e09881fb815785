package dev.coffer.fs.testing;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.OpenFileRules;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.support.StoredFiles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A layer that treats open files as other storage does. The rules for SMB and rclone are those seen
 * on Linux 6.1 with Samba 4.17, and on rclone 1.73.
 */
public final class StrictStore implements UnaryOperator<Store> {
  private final OpenFileRules rules;
  private final Map<Object, String> open = Collections.synchronizedMap(new IdentityHashMap<>());
  private final Set<Object> emptied =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  /** The paths of files that were removed right after a close, which rclone's cache still knows. */
  private final Set<String> leftInCache = ConcurrentHashMap.newKeySet();

  private volatile String closedLast;

  public StrictStore(OpenFileRules rules) {
    this.rules = rules;
  }

  /** Has another client keep a stored file open from now on. */
  public void holdOpen(String path) {
    open.put(new Object(), path);
  }

  @Override
  public Store apply(Store real) {
    return strict(Store.class, real);
  }

  private <T> T strict(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(real, method, arguments)));
  }

  private Object call(Object real, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (name.equals("openFileRules")) {
      return rules;
    } else if (name.equals("close")) {
      closedLast = open.remove(real);
    } else if (emptied.contains(real)) {
      throw new FsException(Errno.ENOENT, "The content went with the name");
    } else if (name.equals("remove")) {
      beforeRemove((String) arguments[0]);
    } else if (name.startsWith("rename")) {
      beforeRename((Store) real, (String) arguments[0], (String) arguments[1]);
    }
    try {
      Object result = method.invoke(real, arguments);
      if (name.startsWith("rename")) {
        open.replaceAll((file, path) -> path.equals(arguments[0]) ? (String) arguments[1] : path);
      } else if (result instanceof StoreFile file) {
        open.put(file, (String) arguments[0]);
        return strict(StoreFile.class, file);
      }
      return result;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private void beforeRemove(String path) throws FsException {
    List<Object> holders = holders(path::equals);
    if (!rules.isLikeWindows()) {
      emptied.addAll(holders);
      if (path.equals(closedLast)) {
        leftInCache.add(path);
      }
    } else if (!holders.isEmpty() && !path.startsWith(".coffer-stage")) {
      throw new FsException(Errno.EACCES, "The name would stay until the file is closed");
    }
  }

  private void beforeRename(Store real, String from, String to) throws FsException {
    List<Object> holders = holders(to::equals);
    if (leftInCache.contains(to) && StoredFiles.isFolder(real, from)) {
      throw new FsException(Errno.EIO, "The folder's content would never be uploaded");
    } else if (!rules.isLikeWindows()) {
      emptied.addAll(holders);
    } else if (!holders.isEmpty() || !holders(path -> path.startsWith(from + "/")).isEmpty()) {
      if (rules == OpenFileRules.SMB && !holders.isEmpty()) {
        real.remove(to);
      }
      throw new FsException(Errno.EACCES, "An open file is in the way");
    }
  }

  private List<Object> holders(Predicate<String> isPath) {
    synchronized (open) {
      return open.keySet().stream().filter(file -> isPath.test(open.get(file))).toList();
    }
  }
}
