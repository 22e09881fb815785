package dev.coffer.fs.foreign.encfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.encfs.EncfsCipher;
import dev.coffer.crypto.foreign.encfs.EncfsConfig;
import dev.coffer.fs.foreign.base.BlockContent;
import dev.coffer.fs.foreign.base.Content;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.Listing;
import dev.coffer.fs.foreign.base.MirroredEntry;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import java.util.Map;

/** An entry of an EncFS vault, with the chain value that {@link EncfsCipher} explains. */
final class EncfsEntry extends MirroredEntry {
  private final EncfsCipher cipher;
  private final long chain;
  private final boolean isTop;

  EncfsEntry(StoredPath stored, EncfsCipher cipher, long chain, boolean isTop) {
    super(stored);
    this.cipher = cipher;
    this.chain = chain;
    this.isTop = isTop;
  }

  @Override
  protected BlockSizes sizes() {
    return cipher.sizes();
  }

  @Override
  public void list(Listing into) throws FsException {
    for (StoredPath child : stored.list()) {
      if (isTop && child.name().startsWith(EncfsConfig.FILE)) {
        continue;
      }
      EncfsCipher.ClearName name =
          cipher.hasPlainNames()
              ? new EncfsCipher.ClearName(child.nameBytes(), 0)
              : cipher.name(child.name(), chain);
      into.add(
          child,
          name == null ? null : name.bytes(),
          new EncfsEntry(child, cipher, name == null ? 0 : name.chain(), false));
    }
  }

  @Override
  public Content open() throws FsException {
    return BlockContent.open(stored, cipher.sizes(), header -> cipher.content(header, chain));
  }

  @Override
  public byte[] linkTarget() throws FsException {
    String target = stored.readLink();
    byte[] clear = Entry.intact(cipher.linkTarget(target), "the link's target");
    // Only a plain name can be other than ASCII, and then it is still escaped.
    return target.chars().allMatch(c -> c < 0x80)
        ? clear
        : ByteNames.toBytes(new String(clear, UTF_8));
  }

  /** EncFS stores them in the clear. */
  @Override
  public Map<String, byte[]> xattrs() throws FsException {
    return stored.xattrs();
  }
}
