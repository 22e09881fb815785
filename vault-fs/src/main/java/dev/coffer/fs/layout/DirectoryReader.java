package dev.coffer.fs.layout;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.FsConsumer;
import dev.coffer.fs.support.Leases;

/**
 * Reads a directory's content folder, and its duplicates, into a {@link Listing}. It never writes.
 */
public record DirectoryReader(
    Store store,
    Layout layout,
    SmallFiles smallFiles,
    DuplicateFolders duplicateFolders,
    Leases leases) {
  /** Passes every item to {@code visitor}, perhaps on several threads at once. */
  public Listing read(String directoryId, String folder, FsConsumer<Listing.Item> visitor)
      throws FsException {
    return read(directoryId, folder, /* readsIds= */ false, visitor);
  }

  /**
   * As the other {@code read}.
   *
   * @param readsIds whether to read each subdirectory's id while its wrapper is listed
   */
  public Listing read(
      String directoryId, String folder, boolean readsIds, FsConsumer<Listing.Item> visitor)
      throws FsException {
    ListingBuilder builder = new ListingBuilder(this, directoryId, folder, readsIds, visitor);
    return builder.finish(duplicateFolders.findWhile(folder, builder::examineOwnFolder));
  }
}
