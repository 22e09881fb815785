package dev.coffer.fuse.kernel;

import dev.coffer.fs.volume.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What a file handle of the kernel stands for.
 *
 * @param observer null unless this opening can tell whether its program streams
 */
record OpenedFile(Handle handle, StreamingPrograms.@Nullable Observer observer) {
  void note(Request request, long position, int size) {
    if (observer != null) {
      observer.note(request.pid(), position, size);
    }
  }
}
