package dev.coffer.fs.transfer;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.FileWorkers;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One walk through a vault and its copy, side by side. A failure in one entry does not stop the
 * others.
 */
abstract class Pass {
  final VaultCopy job;
  final SourceVault source;
  final Volume target;
  private final BufferPool buffers = new BufferPool();

  /** A directory and its copy. */
  record Folder(Path path, Node original, Node copy) {}

  /** A name in the source, and what it led to when its directory was listed. */
  record Item(Folder parent, Name name, Attributes attributes) {
    Path path() {
      return parent.path.resolve(name.text());
    }
  }

  Pass(VaultCopy job, Volume target) {
    this.job = job;
    this.source = job.source;
    this.target = target;
  }

  /** Returns a directory's copy, or null to leave the directory out. */
  abstract @Nullable Node enter(Item directory) throws IOException;

  /** Is called with a directory's files and links, before any of them is visited. */
  void plan(List<Item> files) {}

  /** Is called for a name that only the copy has. */
  abstract void visitExtra(Folder folder, Name name) throws IOException;

  /** Is called for each file or link, on any thread. */
  abstract void visit(Item file) throws IOException;

  /** Is called for a directory after all of its entries. */
  abstract void leave(Folder folder) throws IOException;

  final void run() throws IOException {
    FileWorkers workers = new FileWorkers();
    Deque<Folder> ahead = new ArrayDeque<>();
    Deque<Folder> entered = new ArrayDeque<>();
    ahead.push(new Folder(job.top, source.volume().root(), target.root()));
    try (buffers) {
      while (!ahead.isEmpty()) {
        Folder folder = ahead.pop();
        entered.push(folder);
        job.attempt(folder.path, () -> walk(folder, ahead, workers));
      }
      workers.finish(job::abandon);
    }
    entered.forEach(folder -> job.attempt(folder.path, () -> leave(folder)));
  }

  private void walk(Folder folder, Deque<Folder> ahead, FileWorkers workers) throws IOException {
    List<Name> names = source.list(folder.original);
    job.attempt(folder.path, () -> source.requireAllListed(folder.original));
    Set<String> unclaimed =
        names.stream().map(Name::composed).collect(Collectors.toCollection(HashSet::new));
    for (Name name : target.list(folder.copy)) {
      if (!unclaimed.contains(name.composed())) {
        job.attempt(folder.path.resolve(name.text()), () -> visitExtra(folder, name));
      }
    }
    List<Item> files = new ArrayList<>();
    for (Name name : names) {
      job.attempt(
          folder.path.resolve(name.text()),
          () -> {
            source.requireCopyable(name, /* isTaken= */ !unclaimed.remove(name.composed()));
            Node original = source.lookup(folder.original, name);
            Item item = new Item(folder, name, source.attributes(original));
            if (original.kind() != Kind.DIRECTORY) {
              files.add(item);
              return;
            }
            Node copy = enter(item);
            if (copy != null) {
              ahead.push(new Folder(item.path(), original, copy));
            }
          });
    }
    plan(files);
    workers.start(
        files, file -> file.attributes.size(), file -> job.attempt(file.path(), () -> visit(file)));
  }

  final Node originalOf(Item item) throws IOException {
    return source.lookup(item.parent.original, item.name);
  }

  final @Nullable Node copyOf(Item item) throws FsException {
    return target.lookup(item.parent.copy, item.name);
  }

  /** Compares every byte of two files or links. A copy that is damaged differs. */
  final boolean hasSameContent(Node original, Node copy) throws IOException {
    try {
      if (original.kind() != copy.kind()) {
        return false;
      } else if (original.kind() == Kind.LINK) {
        return source.readLink(original).equals(target.readLink(copy));
      }
      try (Handle one = source.open(original);
          Handle other = target.open(copy, Volume.Access.READ)) {
        return one.size() == other.size() && hasSameBytes(one, other);
      }
    } catch (FsException e) {
      e.rethrowUnless(Errno.EIO);
      return false;
    }
  }

  private boolean hasSameBytes(Handle original, Handle copy) throws IOException {
    try (BufferPool.Loan one = buffers.borrow();
        BufferPool.Loan other = buffers.borrow()) {
      return hasSameBytes(original, copy, one.bytes, other.bytes);
    }
  }

  private boolean hasSameBytes(Handle original, Handle copy, ByteBuffer one, ByteBuffer other)
      throws IOException {
    for (long at = 0; ; at += one.limit()) {
      int count = source.read(original, at, one.clear());
      copy.read(at, other.clear());
      job.advance(count);
      boolean isSame = one.flip().equals(other.flip());
      if (!isSame || count == 0) {
        return isSame;
      }
    }
  }
}
