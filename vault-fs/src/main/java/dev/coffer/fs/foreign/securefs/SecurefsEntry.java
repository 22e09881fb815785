package dev.coffer.fs.foreign.securefs;

import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.securefs.SecurefsCipher;
import dev.coffer.crypto.foreign.securefs.SecurefsOptions;
import dev.coffer.fs.foreign.base.BlockContent;
import dev.coffer.fs.foreign.base.Content;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.Listing;
import dev.coffer.fs.foreign.base.MirroredEntry;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.foreign.base.XattrNames;
import dev.coffer.fs.store.FsException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An entry of a securefs vault. */
final class SecurefsEntry extends MirroredEntry {
  private static final String LONG_NAMES = ".long_names.db";
  private static final int MAX_DATABASE = 64 << 20;

  private final SecurefsCipher cipher;

  SecurefsEntry(StoredPath stored, SecurefsCipher cipher) {
    super(stored);
    this.cipher = cipher;
  }

  @Override
  protected BlockSizes sizes() throws FsException {
    byte[] id = cipher.options().maxPadding() > 0 ? stored.readStart(SecurefsCipher.ID) : null;
    return cipher.sizes(
        id == null ? new byte[SecurefsCipher.ID] : Arrays.copyOf(id, SecurefsCipher.ID));
  }

  @Override
  public void list(Listing into) throws FsException {
    SecurefsOptions options = cipher.options();
    Map<String, String> longNames = options.hasLongNames() ? longNames() : Map.of();
    for (StoredPath child : stored.list()) {
      String name = child.name();
      if (!name.startsWith(".")) {
        into.add(
            child,
            cipher.name(longNames.getOrDefault(name, name)),
            new SecurefsEntry(child, cipher));
      }
    }
  }

  /** Maps a stored name to the encrypted name that it stands for. */
  private Map<String, String> longNames() throws FsException {
    byte[] database = stored.resolve(LONG_NAMES).readIfSmall(MAX_DATABASE);
    Map<String, String> names = new HashMap<>();
    if (database != null) {
      try {
        for (List<String> row : SqliteFile.rowsOf(database, "encrypted_mappings")) {
          if (row.size() >= 2) {
            names.put(row.get(0), row.get(1));
          }
        }
      } catch (FsException damaged) {
        // Each long name is then reported as one that does not decrypt, and the others are shown.
      }
    }
    return names;
  }

  @Override
  public Content open() throws FsException {
    return BlockContent.open(stored, sizes(), cipher::content);
  }

  @Override
  public byte[] linkTarget() throws FsException {
    return Entry.intact(cipher.linkTarget(stored.readLink()), "the link's target");
  }

  /** On macOS only the values are encrypted. What decrypts in neither way is another program's. */
  @Override
  public Map<String, byte[]> xattrs() throws FsException {
    Map<String, byte[]> clear = new TreeMap<>();
    for (Map.Entry<String, byte[]> each : stored.xattrs().entrySet()) {
      byte[] name = cipher.xattrName(each.getKey());
      byte[] value = cipher.xattrValue(each.getValue());
      if (name != null) {
        XattrNames.put(clear, name, Entry.intact(value, "extended attributes"));
      } else if (value != null) {
        clear.put(each.getKey(), value);
      }
    }
    return clear;
  }
}
