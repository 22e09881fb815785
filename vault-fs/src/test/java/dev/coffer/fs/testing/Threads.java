package dev.coffer.fs.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs tasks side by side, and passes their failures on. */
public final class Threads {
  private Threads() {}

  public interface Task {
    void run(int index) throws Exception;
  }

  public static void together(int count, Task task)
      throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newFixedThreadPool(count);
    try {
      List<Callable<Object>> calls = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        int index = i;
        calls.add(
            () -> {
              task.run(index);
              return index;
            });
      }
      for (Future<Object> result : pool.invokeAll(calls)) {
        result.get();
      }
    } finally {
      pool.shutdown();
    }
  }
}
