package dev.coffer.fs.transfer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.coffer.fs.frontend.WindowsNames;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.support.FileWorkers;
import dev.coffer.fs.support.IoStep;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Copies as {@code cp -a} does, in parallel. Below the target that it is given, it never follows a
 * link and never takes a name for a path, so it writes nowhere else.
 */
public final class TreeCopy implements AutoCloseable {
  private final boolean skipsUnchanged;
  private final Set<Path> forbidden;
  private final Progress progress;
  private final AtomicFileCopier files;
  private final XattrCopier xattrs;
  private final FileWorkers workers = new FileWorkers();

  /**
   * The copied directories, innermost first. They get their modes and times last, when nothing more
   * is put in them.
   */
  private final Deque<Job> directories = new ArrayDeque<>();

  /**
   * One entry to copy.
   *
   * @param exists whether the target was there when the job was planned
   */
  private record Job(CopySource original, Path target, boolean exists) {}

  /**
   * Starts the workers, which closing ends.
   *
   * @param forbidden the real paths of the vault's folder and drives, which are not entered
   */
  public TreeCopy(boolean skipsUnchanged, Set<Path> forbidden, Progress progress) {
    this.skipsUnchanged = skipsUnchanged;
    this.forbidden = forbidden;
    this.progress = progress;
    this.files = new AtomicFileCopier(progress);
    this.xattrs = new XattrCopier(progress);
  }

  /** Copies {@code source} to the name {@code target}, merging a directory into one that exists. */
  public void copy(Path source, Path target) {
    attempt(
        source,
        () -> {
          Job job = plan(source, target, /* mayExist= */ true);
          if (job.original.attributes().isDirectory()) {
            walk(job);
          } else {
            start(List.of(job));
          }
        });
  }

  /** Copies a directory's entries into another, which keeps its own attributes. */
  public void copyEntries(Path source, Path folder) {
    attempt(
        source,
        () -> copyEntries(new Job(CopySource.at(source), folder, true)).forEach(this::walk));
  }

  /** Stores a stream as a file. */
  public void store(InputStream content, Path target) throws IOException {
    files.store(Channels.newChannel(content), target, Files.exists(target, NOFOLLOW_LINKS));
  }

  private Job plan(Path source, Path target, boolean mayExist) throws IOException {
    CopySource original = CopySource.at(source);
    if (FileKinds.isSpecial(source, original.attributes())) {
      throw new IOException("devices, pipes, sockets and junctions are not copied");
    } else if (forbidden.contains(source) || forbidden.contains(target)) {
      throw new IOException("it would lead into the vault's own folder or drive");
    } else if (!mayExist || !Files.exists(target, NOFOLLOW_LINKS)) {
      return new Job(original, target, false);
    }
    BasicFileAttributes old = CopySource.at(target).attributes();
    if (FileKinds.isSpecial(target, old)
        || old.isDirectory() != original.attributes().isDirectory()) {
      throw new IOException(target + " is of another kind, and in the way; remove it first");
    }
    return new Job(original, target, true);
  }

  private void walk(Job top) {
    Deque<Job> ahead = new ArrayDeque<>(List.of(top));
    while (!ahead.isEmpty() && !files.isAbandoned()) {
      Job job = ahead.pop();
      attempt(
          job.original.path(),
          () -> {
            if (!job.exists) {
              Files.createDirectory(
                  job.target, job.original.privateAttributes(job.target, "rwx------"));
            } else {
              CopySource.at(job.target).makeWritable();
            }
            xattrs.copy(job.original.path(), job.target);
            directories.push(job);
            copyEntries(job).forEach(ahead::push);
          });
    }
  }

  /** Starts copying a directory's files and links, and returns the jobs for its directories. */
  private List<Job> copyEntries(Job parent) throws IOException {
    List<Job> jobs = new ArrayList<>();
    Set<String> names = new HashSet<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent.original.path())) {
      for (Path entry : entries) {
        attempt(
            entry, () -> jobs.add(plan(entry, nameIn(parent.target, entry, names), parent.exists)));
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    attempt(
        parent.original.path(), () -> CofferFileSystem.requireAllListed(parent.original.path()));
    Map<Boolean, List<Job>> byKind =
        jobs.stream()
            .collect(Collectors.partitioningBy(job -> job.original.attributes().isDirectory()));
    start(byKind.getOrDefault(false, List.of()));
    return byKind.getOrDefault(true, List.of());
  }

  /**
   * Returns where an entry goes in a folder.
   *
   * @param taken the names that were given out for that folder, to which this one is added
   */
  public static Path nameIn(Path folder, Path entry, Set<String> taken) throws IOException {
    String name = ByteNames.textOf(requireNonNull(entry.getFileName()));
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    boolean isWindows = folder.getFileSystem().getSeparator().equals("\\");
    try {
      if (!entry.resolveSibling(ByteNames.pathOf(entry.getFileSystem(), name)).equals(entry)) {
        throw new IOException("its name is not valid Unicode; rename it");
      }
      Path target = folder.resolve(ByteNames.pathOf(folder.getFileSystem(), name));
      if (!folder.equals(target.getParent())
          || !name.equals(ByteNames.textOf(requireNonNull(target.getFileName())))) {
        throw new InvalidPathException(name, "it is more than a name");
      } else if (isWindows && WindowsNames.isMisread(name)) {
        throw new InvalidPathException(name, "it would be taken for another");
      } else if (!taken.add(isWindows ? composed.toUpperCase(Locale.ROOT) : composed)) {
        throw new IOException(
            "another entry has the same name, perhaps spelled otherwise; rename one");
      }
      return target;
    } catch (InvalidPathException e) {
      throw new IOException("this system does not allow its name; rename it", e);
    }
  }

  private void start(List<Job> jobs) {
    ToLongFunction<Job> size = job -> job.original.attributes().size();
    progress.found(jobs.stream().mapToLong(size).sum());
    workers.start(jobs, size, job -> attempt(job.original.path(), () -> run(job)));
  }

  private void run(Job job) throws IOException {
    CopySource old = skipsUnchanged && job.exists ? CopySource.at(job.target) : null;
    if (old != null && job.original.looksLike(old)) {
      // Changing an attribute leaves a file's size and time as they were.
      xattrs.update(job.original, old);
      progress.copied(job.original.attributes().size());
    } else {
      files.copy(job.original, job.target, job.exists);
    }
    progress.fileCopied();
  }

  private void attempt(Path source, IoStep step) {
    try {
      if (!files.isAbandoned()) {
        step.run();
      }
    } catch (IOException | RuntimeException | Error e) {
      IOException failure =
          e instanceof IOException known ? known : new IOException(e.toString(), e);
      if (!files.isAbandoned()) {
        progress.failed(source, failure);
      }
      // Every further file would fail in the same way.
      if (StorageErrors.isFullDisk(failure)) {
        files.abandon();
      }
    }
  }

  /** Stops at once, from any thread, and leaves no part of a file. */
  public void abandon() {
    files.abandon();
  }

  /** Waits until all is copied, and until what has replaced something is durable. */
  @Override
  public void close() throws InterruptedIOException {
    try (files) {
      workers.finish(this::abandon);
    }
    if (!files.isAbandoned()) {
      files.syncReplacements();
    }
    for (Job job : directories) {
      attempt(job.original.path(), () -> job.original.applyAttributesTo(job.target));
    }
  }
}
