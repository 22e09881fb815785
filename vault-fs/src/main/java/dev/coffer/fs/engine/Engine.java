package dev.coffer.fs.engine;

import dev.coffer.crypto.ContentCipher;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.NameCipher;
import dev.coffer.crypto.VaultConfig;
import dev.coffer.fs.content.ChunkPipeline;
import dev.coffer.fs.journal.Journal;
import dev.coffer.fs.journal.JournalFile;
import dev.coffer.fs.journal.JournalFolder;
import dev.coffer.fs.journal.JournalFormat;
import dev.coffer.fs.journal.Recovery;
import dev.coffer.fs.journal.Stage;
import dev.coffer.fs.layout.ContentFolders;
import dev.coffer.fs.layout.DirectoryReader;
import dev.coffer.fs.layout.DuplicateFolders;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.layout.RecordFolder;
import dev.coffer.fs.layout.RootFolder;
import dev.coffer.fs.layout.SmallFiles;
import dev.coffer.fs.namespace.AtomicFileWriter;
import dev.coffer.fs.namespace.ConflictRenamer;
import dev.coffer.fs.namespace.CreateOperations;
import dev.coffer.fs.namespace.DirectoryLister;
import dev.coffer.fs.namespace.EntryCreator;
import dev.coffer.fs.namespace.EntryRemover;
import dev.coffer.fs.namespace.EntryRenamer;
import dev.coffer.fs.namespace.HardLinks;
import dev.coffer.fs.namespace.LockedNames;
import dev.coffer.fs.namespace.LookupsAhead;
import dev.coffer.fs.namespace.Metadata;
import dev.coffer.fs.namespace.MovedDirectories;
import dev.coffer.fs.namespace.NodeFinder;
import dev.coffer.fs.namespace.OpenFileForker;
import dev.coffer.fs.namespace.RemoveOperations;
import dev.coffer.fs.namespace.RenameOperations;
import dev.coffer.fs.namespace.Spellings;
import dev.coffer.fs.node.Checkpointer;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.Events;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.open.OpenFiles;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.tracking.TrackingStore;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.StorageProbe;
import dev.coffer.fs.support.TimedStore;
import dev.coffer.fs.xattr.XattrManager;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Builds the parts of one unlocked vault, hands each its collaborators, and closes them in order.
 * Only {@link VaultVolume}, the check and history take parts from it.
 */
public final class Engine implements AutoCloseable {
  final boolean isReadOnly;
  public final Store store;
  public final Leases leases;
  public final Layout layout;
  public final ChunkPipeline pipeline;
  public final SmallFiles smallFiles;
  final NodeTable nodes;
  final Revalidator revalidator;
  final DeferredSyncs deferredSyncs;
  final Journal journal;
  public final DuplicateFolders duplicateFolders;
  public final DirectoryReader reader;
  public final StorageProbe probe;
  final Events events;
  public final ContentFolders folders;
  public final Recovery recovery;
  public final NodeFinder finder;
  final DirectoryLister lister;
  final LookupsAhead lookupsAhead;
  final OpenFiles openFiles;
  public final EntryCreator creator;
  final LockedNames lockedNames;
  final CreateOperations creations;
  final RemoveOperations removals;
  public final RenameOperations renames;
  final Metadata metadata;
  public final XattrManager xattrs;
  final RootFolder root;
  final Checkpointer checkpointer;
  final TrackingStore tracking;

  private final NameCipher names;
  private final JournalFormat format;
  private final Stage stage;
  private final Spellings spellings;
  private final MovedDirectories moves;

  /** Unless the vault is read-only, this also clears up after a crash. */
  public static Engine open(
      Store store,
      JournalFolder journals,
      VaultConfig config,
      MasterKey key,
      boolean isReadOnly,
      Leases leases)
      throws IOException {
    if (!isReadOnly) {
      journals.requireUsable();
    }
    NameCipher names = new NameCipher(key);
    try {
      Engine engine = new Engine(store, journals, config, key, names, isReadOnly, leases);
      if (!isReadOnly) {
        Cleanup.runOrUndo(engine.recovery::run, engine::close);
      }
      return engine;
    } catch (IOException e) {
      names.close();
      throw e;
    }
  }

  private Engine(
      Store untracked,
      JournalFolder journals,
      VaultConfig config,
      MasterKey key,
      NameCipher names,
      boolean isReadOnly,
      Leases leases)
      throws IOException {
    this.isReadOnly = isReadOnly;
    this.names = names;
    this.leases = leases;
    tracking = new TrackingStore(new TimedStore(untracked, leases));
    store = tracking;
    layout = new Layout(names, config.shorteningThreshold());
    String rootFolder = layout.contentFolder(Layout.ROOT_ID);
    duplicateFolders = new DuplicateFolders(store, leases);
    root = new RootFolder(store, duplicateFolders, rootFolder, isReadOnly);
    nodes = new NodeTable(leases, rootFolder, root.stat);
    pipeline = new ChunkPipeline(new ContentCipher(key, config.suite()));
    smallFiles = new SmallFiles(store, pipeline);
    probe = new StorageProbe(store, leases, rootFolder);
    format = new JournalFormat(key, journals.location, journals.imageKey);
    journal = new Journal(store, pipeline.geometry, new JournalFile(journals, format, store));
    revalidator = new Revalidator(store, nodes, leases, probe);
    deferredSyncs = new DeferredSyncs(store, probe);
    events = new Events();
    reader = new DirectoryReader(store, layout, smallFiles, duplicateFolders, leases);
    checkpointer = new Checkpointer(tracking, probe);
    stage = new Stage(store, smallFiles, journal, probe);
    xattrs = new XattrManager(store, pipeline, leases, revalidator, deferredSyncs, stage, key);
    folders = new ContentFolders(store, smallFiles);
    recovery = new Recovery(store, layout, pipeline, smallFiles, folders, journals, format);
    finder = new NodeFinder(store, layout, smallFiles, leases, nodes, revalidator, reader, probe);
    lookupsAhead = new LookupsAhead(leases, nodes, revalidator, finder);
    spellings =
        new Spellings(new RecordFolder(store, smallFiles, leases, Spellings.FOLDER), deferredSyncs);
    moves =
        new MovedDirectories(
            store,
            smallFiles,
            leases,
            deferredSyncs,
            events,
            new RecordFolder(store, smallFiles, leases, MovedDirectories.FOLDER));
    lister =
        new DirectoryLister(
            store, pipeline, leases, nodes, revalidator, events, finder, spellings, moves);
    creator =
        new EntryCreator(
            store,
            layout,
            pipeline,
            smallFiles,
            leases,
            nodes,
            deferredSyncs,
            journal,
            stage,
            folders);
    HardLinks links =
        new HardLinks(
            store,
            nodes,
            revalidator,
            deferredSyncs,
            checkpointer,
            journal,
            stage,
            creator,
            xattrs);
    EntryRemover remover =
        new EntryRemover(
            store,
            nodes,
            revalidator,
            deferredSyncs,
            journal,
            duplicateFolders,
            stage,
            folders,
            xattrs,
            links,
            recovery::madeBeforeCrash);
    EntryRenamer renamer =
        new EntryRenamer(store, nodes, deferredSyncs, journal, folders, creator, remover, xattrs);
    openFiles =
        new OpenFiles(
            store,
            pipeline,
            leases,
            revalidator,
            deferredSyncs,
            journal,
            events,
            new OpenFileForker(
                store,
                layout,
                pipeline,
                nodes,
                revalidator,
                deferredSyncs,
                journal,
                probe,
                events,
                creator,
                xattrs),
            remover::afterLastClose);
    ConflictRenamer conflictRenamer =
        new ConflictRenamer(
            store, layout, smallFiles, leases, revalidator, finder, renamer, openFiles);
    lockedNames = new LockedNames(store, layout, nodes, finder, links, spellings);
    AtomicFileWriter atomicWriter = new AtomicFileWriter(store, pipeline, stage, creator);
    creations =
        new CreateOperations(
            leases,
            nodes,
            revalidator,
            deferredSyncs,
            lockedNames,
            finder,
            openFiles,
            creator,
            atomicWriter,
            links,
            moves);
    removals = new RemoveOperations(lockedNames, conflictRenamer, remover, spellings, moves);
    renames =
        new RenameOperations(
            revalidator,
            deferredSyncs,
            lockedNames,
            finder,
            openFiles,
            conflictRenamer,
            renamer,
            spellings,
            moves,
            new ReentrantLock());
    metadata = new Metadata(store, leases, revalidator, openFiles);
  }

  /** Starts to read the records that a listing needs at its end, if the storage is slow. */
  void renewRecordsEarly() {
    moves.renewEarly();
    spellings.records().renewEarly();
  }

  @Override
  public void close() throws FsException {
    Cleanup.runAll(
        List.of(
            lister::close,
            openFiles::close,
            leases.renewals::await,
            deferredSyncs::close,
            this::syncAndCloseJournal,
            format::close,
            xattrs::close,
            pipeline::close,
            names::close));
  }

  /** The journal stays unless the next unlock is sure to find nothing half done. */
  private void syncAndCloseJournal() throws FsException {
    boolean isStageClear = stage.close();
    Cleanup.runOrUndo(checkpointer::close, () -> journal.close(/* isClean= */ false));
    journal.close(isStageClear);
  }
}
