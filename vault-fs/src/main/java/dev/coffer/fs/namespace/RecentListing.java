package dev.coffer.fs.namespace;

import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.volume.Name;
import java.util.List;

/**
 * The names that a directory had a moment ago, and what tells whether it still has them.
 *
 * @param changes the directory's count of our own changes
 * @param folder the stat of its content folder, from before it was read
 * @param found the entries' nodes, which stay cached while they are held here
 */
record RecentListing(
    DirectoryNode directory,
    int changes,
    Stat folder,
    long expiry,
    List<Name> names,
    List<VaultNode> found) {}
