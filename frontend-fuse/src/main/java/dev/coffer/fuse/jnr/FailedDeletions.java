package dev.coffer.fuse.jnr;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.PathWalker.Place;
import dev.coffer.fs.volume.Volume;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The deletions that failed although their programs were told of success. Each is an event until
 * its file is deleted, renamed or replaced through the drive.
 */
final class FailedDeletions {
  private final Volume volume;
  private final Map<Node, Event> events = new LinkedHashMap<>();

  FailedDeletions(Volume volume) {
    this.volume = volume;
  }

  synchronized void add(Place place, FsException failure) {
    Node node = place.node();
    if (node != null && failure.errno() != Errno.ENOENT) {
      CallbackGuard.LOG.log(Level.WARNING, "A deletion failed with " + failure.errno());
      events.put(node, new Event(Event.Type.NOT_DELETED, pathOf(node)));
    }
  }

  synchronized void forget(@Nullable Node node) {
    events.remove(node);
  }

  synchronized List<Event> events() {
    return List.copyOf(events.values());
  }

  private String pathOf(Node node) {
    StringBuilder path = new StringBuilder();
    try {
      for (Node at = node; at != volume.root(); at = volume.parent(at)) {
        path.insert(0, "/" + volume.nameOf(at).text());
      }
      return path.toString();
    } catch (FsException nameless) {
      return "/";
    }
  }
}
