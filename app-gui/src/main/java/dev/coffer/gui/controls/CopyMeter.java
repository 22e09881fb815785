package dev.coffer.gui.controls;

import dev.coffer.fs.transfer.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import javafx.scene.control.ProgressBar;

/** The progress of a copy from one vault into another, and its first failures. */
public final class CopyMeter implements Progress {
  private static final int MAX_FAILURES = 20;

  private final LongAdder found = new LongAdder();
  private final LongAdder copied = new LongAdder();
  private final List<Failure> failures = new ArrayList<>();

  /** An entry that was not copied. */
  public record Failure(Path source, IOException cause) {}

  @Override
  public void found(long bytes) {
    found.add(bytes);
  }

  @Override
  public void copied(long bytes) {
    copied.add(bytes);
  }

  @Override
  public synchronized void failed(Path source, IOException cause) {
    if (failures.size() < MAX_FAILURES) {
      failures.add(new Failure(source, cause));
    }
  }

  public synchronized List<Failure> failures() {
    return List.copyOf(failures);
  }

  /** Returns the first entry's failure, which says more than that the copy is unfinished. */
  public Throwable firstFailureOr(Throwable last) {
    return failures().stream().<Throwable>map(Failure::cause).findFirst().orElse(last);
  }

  /** Returns a bar that follows the copy while it is shown. */
  public ProgressBar newBar() {
    ProgressBar bar = new ProgressBar();
    bar.setMaxWidth(Double.MAX_VALUE);
    Tasks.repeatWhileShown(bar, 200, () -> bar.setProgress(fraction()));
    return bar;
  }

  private double fraction() {
    long total = found.sum();
    return total == 0 ? ProgressBar.INDETERMINATE_PROGRESS : (double) copied.sum() / total;
  }
}
