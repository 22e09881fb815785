package dev.coffer.fs.vault;

import dev.coffer.crypto.ContentCipher;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.NameCipher;
import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.VaultConfig;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import java.io.IOException;
import java.util.List;

/** The classes of one unlocked vault, put together. */
final class Assembly implements AutoCloseable {
  final boolean isReadOnly;
  final Parts parts;
  final Folders folders;
  final Recovery recovery;
  final Finder finder;
  final Lister lister;
  final OpenFiles openFiles;
  final Creator creator;
  final Namespace namespace;
  final Metadata metadata;
  final XattrKeeper xattrs;

  private final NameCipher names;
  private final JournalFormat format;
  private final Stage stage;

  /** Unless the vault is read-only, this also clears up after a crash. */
  static Assembly open(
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
      Assembly assembly = new Assembly(store, journals, config, key, names, isReadOnly, leases);
      if (!isReadOnly) {
        assembly.recover();
      }
      return assembly;
    } catch (IOException e) {
      names.close();
      throw e;
    }
  }

  private Assembly(
      Store store,
      JournalFolder journals,
      VaultConfig config,
      MasterKey key,
      NameCipher names,
      boolean isReadOnly,
      Leases leases)
      throws IOException {
    this.isReadOnly = isReadOnly;
    this.names = names;
    Layout layout = new Layout(names, config.shorteningThreshold());
    String rootFolder = layout.contentFolder(Layout.ROOT_ID);
    NodeTable nodes = new NodeTable(leases, rootFolder, requireFolders(store, rootFolder));
    ChunkPipeline pipeline = new ChunkPipeline(new ContentCipher(key, config.suite()));
    SmallFiles smallFiles = new SmallFiles(store, pipeline);
    Presence presence = new Presence(store, leases, rootFolder);
    format = new JournalFormat(key, journals.location, journals.veil);
    Journal journal = new Journal(store, pipeline.geometry, new JournalFile(journals, format));
    Stamps stamps = new Stamps(store, nodes, leases, presence);
    parts =
        new Parts(
            store,
            layout,
            pipeline,
            smallFiles,
            leases,
            nodes,
            stamps,
            new Settler(store),
            journal,
            new Twins(store, leases),
            presence,
            new Events());
    stage = new Stage(parts);
    xattrs = new XattrKeeper(parts, stage, key);
    folders = new Folders(store, smallFiles);
    recovery = new Recovery(parts, folders, journals, format);
    finder = new Finder(parts);
    lister = new Lister(parts, finder);
    creator = new Creator(parts, stage, folders);
    HardLinks links = new HardLinks(parts, stage, creator, xattrs);
    Remover remover = new Remover(parts, stage, folders, xattrs, links, recovery::hasFoundAny);
    Renamer renamer = new Renamer(parts, folders, creator, remover, xattrs);
    openFiles = new OpenFiles(parts, new ConflictCopies(parts, creator, xattrs), remover);
    Conflicts conflicts = new Conflicts(parts, finder, renamer, openFiles);
    namespace =
        new Namespace(
            parts,
            finder,
            openFiles,
            conflicts,
            creator,
            new Importer(parts, stage, creator),
            remover,
            renamer,
            links);
    metadata = new Metadata(parts, openFiles);
  }

  /** Returns the stat of {@code folder}, once it and all above it are known to be no links. */
  private static Stat requireFolders(Store store, String folder) throws IOException {
    if (folder.contains("/")) {
      requireFolders(store, Layout.shelfOf(folder));
    }
    Stat stat = store.stat(folder);
    if (stat == null || !stat.isFolder()) {
      throw new UnsupportedVaultException(
          "the vault's folder "
              + folder
              + " is missing; if it is being synced, wait and try again");
    }
    return stat;
  }

  private void recover() throws FsException {
    try {
      recovery.run();
    } catch (FsException e) {
      Cleanup.after(e, this::close);
      throw e;
    }
  }

  @Override
  public void close() throws FsException {
    Cleanup.all(
        List.of(
            openFiles::close,
            parts.settler()::close,
            () -> parts.journal().close(stage.close()),
            format::close,
            xattrs::close,
            parts.pipeline()::close,
            names::close));
  }
}
