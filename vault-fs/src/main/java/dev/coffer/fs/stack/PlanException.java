package dev.coffer.fs.stack;

import java.io.IOException;

/** A stack cannot be as it was described. The message has cause and remedy. */
public final class PlanException extends IOException {
  private static final long serialVersionUID = 1;

  public PlanException(String message) {
    super(message);
  }
}
