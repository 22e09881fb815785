import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets all compilations in one run of Maven share Error Prone's classes. Otherwise javac loads them
 * anew for each, and the JVM has to compile them anew too.
 *
 * <p>The pom names this class in javac's option {@code -XDprocloader}, and {@code scripts/test} puts
 * it on Maven's boot class path. If javac does not find it, javac uses its own loader.
 */
public final class SharedProcessorLoader extends ClassLoader {
  private static final Map<String, ClassLoader> BY_PATH = new ConcurrentHashMap<>();

  public SharedProcessorLoader(URL[] path, ClassLoader parent) {
    super(BY_PATH.computeIfAbsent(Arrays.toString(path), key -> new URLClassLoader(path, parent)));
  }
}
