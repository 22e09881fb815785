package dev.coffer.fs.layers;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.store.StoreFile;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.LongAdder;

/** Adds up the time that all threads spend in a store and its files. */
final class Meter {
  private final LongAdder nanos = new LongAdder();

  long nanos() {
    return nanos.sum();
  }

  <T> T around(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              long start = System.nanoTime();
              try {
                Object result = method.invoke(real, arguments);
                return result instanceof StoreFile file ? around(StoreFile.class, file) : result;
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              } finally {
                nanos.add(System.nanoTime() - start);
              }
            }));
  }
}
