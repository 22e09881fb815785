package dev.coffer.fuse.kernel;

import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.HandleTable;
import dev.coffer.fuse.common.SpecialFileVolume;
import dev.coffer.fuse.mount.LinuxErrno;
import dev.coffer.fuse.mount.NativeBuffer;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Turns each request of one mount into its reply. Whatever goes wrong, the reply is an error. */
public final class Session {
  private static final System.Logger LOG = System.getLogger("dev.coffer.fuse");

  /** Logs each request's opcode, for counting. Its level is read once, at the mount. */
  private static final System.Logger TRACE = System.getLogger("dev.coffer.fuse.requests");

  /** How many files the kernel may know of at once. */
  private static final int MAX_NODES = 60_000;

  /** Completes with whether the kernel speaks our protocol. */
  public final CompletableFuture<Boolean> initialized = new CompletableFuture<>();

  final NodePruner pruner;

  private final KernelNodes nodes;
  private final PageCache pages;
  private final HandleTable<OpenedFile> openFiles = new HandleTable<>();
  private final RangeRequests ranges = new RangeRequests(openFiles);
  private final Interrupts interrupts = new Interrupts(PendingSignals::askToStop);
  private final EntryRequests entries;
  private final AttributeRequests attributes;
  private final OpenRequests opens;
  private final FileRequests files;
  private final DirectoryRequests directories;
  private final XattrRequests xattrs;
  private final boolean isTraced = TRACE.isLoggable(Level.TRACE);

  /**
   * Starts the session of a mount.
   *
   * @param notifier sends a notification to the kernel
   */
  public Session(Volume stored, MountOptions options, Consumer<NativeBuffer> notifier) {
    SpecialFileVolume volume = new SpecialFileVolume(stored);
    pages = new PageCache(options.directIo(), System.getProperty("os.version"));
    nodes = new KernelNodes(volume.root());
    pruner =
        new NodePruner(
            volume, nodes, openFiles, Integer.getInteger("coffer.fuse.nodes", MAX_NODES));
    LinkCounts linkCounts = new LinkCounts(volume, nodes, notifier);
    entries = new EntryRequests(volume, nodes, linkCounts, options.allowOther());
    attributes = new AttributeRequests(volume, nodes, linkCounts, openFiles);
    files = new FileRequests(openFiles, attributes);
    opens = new OpenRequests(volume, nodes, openFiles, entries, attributes, pages, notifier);
    directories = new DirectoryRequests(volume, nodes, entries);
    xattrs = new XattrRequests(volume, nodes);
  }

  /** Returns whether the reply is to be sent. */
  public boolean answer(Request request, Reply reply) {
    request.begin();
    reply.begin(request.unique());
    if (isTraced) {
      TRACE.log(Level.TRACE, Integer.toString(request.opcode()));
    }
    try {
      if (Opcode.isInterruptible(request.opcode())) {
        dispatchInterruptibly(request, reply);
      } else {
        dispatch(request, reply);
      }
    } catch (FsException e) {
      if (e.errno() == Errno.EIO) {
        LOG.log(Level.WARNING, e.getMessage());
      }
      reply.fail(e.errno().linuxNumber());
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(Level.ERROR, "A request of type " + request.opcode() + " failed", e);
      reply.fail(LinuxErrno.EIO);
    }
    reply.end();
    return Opcode.isAnswered(request.opcode());
  }

  private void dispatchInterruptibly(Request request, Reply reply) throws FsException {
    try {
      interrupts.begin(request.unique(), request.pid());
      dispatch(request, reply);
    } finally {
      interrupts.end(request.unique());
    }
  }

  private void dispatch(Request request, Reply reply) throws FsException {
    switch (request.opcode()) {
      case Opcode.INIT -> initialize(request, reply);
      case Opcode.INTERRUPT -> interrupts.signalled(request.nextLong());
      case Opcode.LOOKUP -> entries.lookup(request, reply);
      case Opcode.FORGET -> entries.forget(request);
      case Opcode.BATCH_FORGET -> entries.forgetBatch(request);
      case Opcode.MKNOD -> entries.makeNode(request, reply);
      case Opcode.MKDIR -> entries.makeDirectory(request, reply);
      case Opcode.SYMLINK -> entries.makeLink(request, reply);
      case Opcode.READLINK -> entries.readLink(request, reply);
      case Opcode.LINK -> entries.makeHardLink(request, reply);
      case Opcode.UNLINK -> entries.unlink(request);
      case Opcode.RMDIR -> entries.removeDirectory(request);
      case Opcode.RENAME, Opcode.RENAME2 -> entries.rename(request);
      case Opcode.GETATTR -> attributes.get(request, reply);
      case Opcode.SETATTR -> attributes.set(request, reply);
      case Opcode.STATFS -> attributes.space(reply);
      case Opcode.GETXATTR, Opcode.LISTXATTR, Opcode.SETXATTR, Opcode.REMOVEXATTR ->
          xattrs.answer(request, reply);
      case Opcode.CREATE -> opens.create(request, reply);
      case Opcode.OPEN -> opens.open(request, reply);
      case Opcode.READ -> files.read(request, reply);
      case Opcode.WRITE -> files.write(request, reply);
      case Opcode.FALLOCATE -> ranges.allocate(request);
      case Opcode.COPY_FILE_RANGE -> ranges.copy(request, reply);
      case Opcode.FLUSH -> files.flush(request);
      case Opcode.FSYNC -> files.sync(request);
      case Opcode.RELEASE -> files.release(request);
      case Opcode.OPENDIR -> directories.open(reply);
      case Opcode.READDIRPLUS -> directories.read(request, reply);
      case Opcode.FSYNCDIR -> directories.sync(request);
      case Opcode.RELEASEDIR -> directories.release(request);
      // The kernel stops asking, and falls back or tells the program that it is not supported.
      default -> reply.fail(LinuxErrno.ENOSYS);
    }
  }

  private void initialize(Request request, Reply reply) throws FsException {
    try {
      Handshake.answer(request, reply, pages);
      initialized.complete(true);
    } finally {
      initialized.complete(false);
    }
  }

  /** Releases what the kernel never released. The volume keeps any unsaved data. */
  public void end() {
    initialized.complete(false);
    openFiles.all().forEach(file -> file.handle().release());
    nodes.forgetAll();
  }
}
