package dev.coffer.fs.vault;

import dev.coffer.fs.store.FsException;
import java.io.IOException;

/** A vault of several stores has one writer at a time, and that is someone else. */
public final class OtherWriterException extends IOException {
  private static final long serialVersionUID = 1;

  OtherWriterException(FsException cause) {
    super(cause.getMessage(), cause);
  }
}
