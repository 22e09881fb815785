package dev.coffer.fs.foreign.gocryptfs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.foreign.Alphabet;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.Eme;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsCipher;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsConfig;
import dev.coffer.fs.foreign.base.BlockContent;
import dev.coffer.fs.foreign.base.Content;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.Listing;
import dev.coffer.fs.foreign.base.MirroredEntry;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.foreign.base.XattrNames;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Digests;
import dev.coffer.fs.system.ByteNames;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.jspecify.annotations.Nullable;

/** An entry of a gocryptfs vault. */
final class GocryptfsEntry extends MirroredEntry {
  static final String DIRECTORY_IV = "gocryptfs.diriv";
  static final String LONG_NAME = "gocryptfs.longname.";
  private static final String NAME_FILE = ".name";
  private static final int MAX_NAME_FILE = 4096;
  private static final String XATTR = "gocryptfs.";

  private final GocryptfsCipher cipher;
  private final boolean isTop;

  GocryptfsEntry(StoredPath stored, GocryptfsCipher cipher, boolean isTop) {
    super(stored);
    this.cipher = cipher;
    this.isTop = isTop;
  }

  @Override
  protected BlockSizes sizes() {
    return cipher.sizes();
  }

  @Override
  public void list(Listing into) throws FsException {
    boolean isPlain = cipher.flags().hasPlainNames();
    List<StoredPath> children = stored.list().stream().filter(this::isEntry).toList();
    byte[] iv = children.isEmpty() || isPlain ? new byte[0] : directoryIv(cipher, stored);
    for (StoredPath child : children) {
      byte[] name = isPlain ? child.nameBytes() : clearName(cipher, child, iv);
      into.add(child, name, new GocryptfsEntry(child, cipher, false));
    }
  }

  private boolean isEntry(StoredPath child) {
    String name = child.name();
    if (cipher.flags().hasPlainNames()) {
      return !(isTop && name.equals(GocryptfsConfig.FILE));
    }
    return !(isTop && name.startsWith(GocryptfsConfig.FILE))
        && !name.equals(DIRECTORY_IV)
        && !(name.startsWith(LONG_NAME) && name.endsWith(NAME_FILE));
  }

  static byte[] directoryIv(GocryptfsCipher cipher, StoredPath directory) throws FsException {
    if (!cipher.flags().hasDirectoryIvs()) {
      return new byte[Eme.BLOCK];
    }
    byte[] iv = directory.resolve(DIRECTORY_IV).readIfSmall(Eme.BLOCK);
    if (iv == null || iv.length != Eme.BLOCK) {
      throw Entry.damage("the directory's " + DIRECTORY_IV);
    }
    return iv;
  }

  static byte @Nullable [] clearName(GocryptfsCipher cipher, StoredPath child, byte[] iv)
      throws FsException {
    String name = child.name();
    if (!name.startsWith(LONG_NAME)) {
      return cipher.name(name, iv);
    }
    byte[] hash = Alphabet.base64Url(name.substring(LONG_NAME.length()));
    byte[] encoded =
        hash == null
            ? null
            : new StoredPath(child.path().resolveSibling(name + NAME_FILE))
                .readIfSmall(MAX_NAME_FILE);
    return encoded != null && Arrays.equals(hash, Digests.of(new SHA256Digest(), encoded))
        ? cipher.name(new String(encoded, US_ASCII), iv)
        : null;
  }

  @Override
  public Content open() throws FsException {
    return BlockContent.open(stored, cipher.sizes(), cipher::content);
  }

  @Override
  public byte[] linkTarget() throws FsException {
    String target = stored.readLink();
    return cipher.flags().hasPlainNames()
        ? ByteNames.toBytes(target)
        : Entry.intact(cipher.linkTarget(target), "the link's target");
  }

  @Override
  public Map<String, byte[]> xattrs() throws FsException {
    Map<String, byte[]> clear = new TreeMap<>();
    for (Map.Entry<String, byte[]> each : stored.xattrs().entrySet()) {
      // macOS gives the name whole.
      String name = each.getKey().replaceFirst("^user\\.", "");
      if (name.startsWith(XATTR)) {
        XattrNames.put(
            clear,
            Entry.intact(cipher.xattrName(name.substring(XATTR.length())), "extended attributes"),
            Entry.intact(cipher.xattrValue(each.getValue()), "extended attributes"));
      }
    }
    return clear;
  }
}
