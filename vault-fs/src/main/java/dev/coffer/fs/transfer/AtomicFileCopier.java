package dev.coffer.fs.transfer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.nio.Subtree;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.support.IoStep;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Copies single files atomically. Each is written under a temporary name, as a <em>draft</em>, and
 * renamed when it is complete.
 */
final class AtomicFileCopier implements AutoCloseable {
  private final Progress progress;
  private final XattrCopier xattrs;
  private final BufferPool buffers = new BufferPool();

  /** The folders in which something was replaced. */
  private final Set<Path> unsynced = ConcurrentHashMap.newKeySet();

  private final Set<Path> drafts = ConcurrentHashMap.newKeySet();

  /** Creating a draft holds the read lock, so that {@link #abandon} misses none. */
  private final ReentrantReadWriteLock making = new ReentrantReadWriteLock();

  private volatile boolean isAbandoned;

  AtomicFileCopier(Progress progress) {
    this.progress = progress;
    this.xattrs = new XattrCopier(progress);
  }

  /**
   * Copies a file or a link.
   *
   * @param replace whether the target may exist
   */
  void copy(CopySource original, Path target, boolean replace) throws IOException {
    if (!replace
        && FileKinds.isFile(original.attributes())
        && target.getFileSystem() instanceof CofferFileSystem) {
      createInVault(original, target);
      return;
    }
    commit(
        target,
        replace,
        draft -> {
          if (original.attributes().isSymbolicLink()) {
            Path leadsTo = ByteNames.pathOf(draft.getFileSystem(), original.linkTarget());
            make(draft, link -> Files.createSymbolicLink(link, leadsTo));
          } else {
            try (FileChannel content = FileChannel.open(original.path())) {
              write(
                  content,
                  draft,
                  replace,
                  original.path(),
                  original.privateAttributes(draft, "rw-------"));
            }
          }
          original.applyAttributesTo(draft);
          return draft;
        });
  }

  /** Creates a new file in a vault through the volume, which is just as atomic and quicker. */
  private void createInVault(CopySource original, Path target) throws IOException {
    try (FileChannel content = FileChannel.open(original.path());
        BufferPool.Loan block = buffers.borrow()) {
      CofferFileSystem.createWhole(
          target,
          original.asWholeFile((position, into) -> read(content, position, block.bytes, into)));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    xattrs.copy(original.path(), target);
  }

  private int read(FileChannel content, long position, ByteBuffer block, ByteBuffer into) {
    try {
      requireNotAbandoned();
      block.clear().limit(Math.min(block.capacity(), into.remaining()));
      int count = content.read(block, position);
      into.put(block.flip());
      progress.copied(Math.max(0, count));
      return count;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void store(ReadableByteChannel content, Path target, boolean replace) throws IOException {
    commit(
        target,
        replace,
        draft -> {
          boolean replacesFile = replace && FileKinds.isFile(target, NOFOLLOW_LINKS);
          write(content, draft, replace, replacesFile ? target : null);
          if (replacesFile
              && CopySource.at(target).attributes() instanceof PosixFileAttributes old) {
            Files.setPosixFilePermissions(draft, old.permissions());
          }
          return draft;
        });
  }

  private void commit(Path target, boolean replace, Io.Function<Path, Path> fill)
      throws IOException {
    Path draft = Subtree.draftBeside(target);
    try {
      IoStep.runOrUndo(
          () -> {
            if (replace) {
              Files.move(fill.apply(draft), target, ATOMIC_MOVE);
              unsynced.add(requireNonNull(target.toAbsolutePath().getParent()));
            } else {
              Files.move(fill.apply(draft), target);
            }
          },
          () -> Files.deleteIfExists(draft));
    } finally {
      drafts.remove(draft);
    }
  }

  /**
   * Writes a draft.
   *
   * @param xattrsFrom the file whose extended attributes the draft gets, if any
   */
  private void write(
      ReadableByteChannel content,
      Path draft,
      boolean durable,
      @Nullable Path xattrsFrom,
      FileAttribute<?>... attributes)
      throws IOException {
    try (FileChannel out =
            make(draft, file -> FileChannel.open(file, Set.of(CREATE_NEW, WRITE), attributes));
        BufferPool.Loan loan = buffers.borrow()) {
      ByteBuffer block = loan.bytes;
      while (content.read(block.clear()) >= 0) {
        requireNotAbandoned();
        for (block.flip(); block.hasRemaining(); ) {
          progress.copied(out.write(block));
        }
      }
      if (xattrsFrom != null) {
        xattrs.copy(xattrsFrom, draft);
      }
      // Sync before the rename, or a power loss could destroy both the old file and the new.
      if (durable) {
        out.force(true);
      }
    }
  }

  private <T> T make(Path draft, Io.Function<Path, T> maker) throws IOException {
    making.readLock().lock();
    try {
      requireNotAbandoned();
      drafts.add(draft);
      return maker.apply(draft);
    } finally {
      making.readLock().unlock();
    }
  }

  private void requireNotAbandoned() throws InterruptedIOException {
    if (isAbandoned) {
      throw new InterruptedIOException("the copy was stopped");
    }
  }

  /** Makes the replacements so far survive a power loss. Their content is synced already. */
  void syncReplacements() {
    for (Path folder : unsynced) {
      try {
        if (folder.getFileSystem() instanceof CofferFileSystem) {
          try (FileChannel directory = FileChannel.open(folder)) {
            directory.force(true);
          }
        } else {
          new FolderStore(folder).sync("");
        }
      } catch (IOException e) {
        progress.failed(folder, e);
      }
    }
  }

  /** Wipes the buffers. */
  @Override
  public void close() {
    buffers.close();
  }

  boolean isAbandoned() {
    return isAbandoned;
  }

  /** Removes the files that are not whole yet, and lets no more begin. */
  void abandon() {
    making.writeLock().lock();
    try {
      isAbandoned = true;
    } finally {
      making.writeLock().unlock();
    }
    for (Path draft : drafts) {
      try {
        Files.deleteIfExists(draft);
      } catch (IOException e) {
        progress.failed(draft, e);
      }
    }
  }
}
