package dev.coffer.fs.foreign.rclone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.rclone.RcloneCipher;
import dev.coffer.crypto.foreign.rclone.RcloneRemote;
import dev.coffer.fs.foreign.base.BlockContent;
import dev.coffer.fs.foreign.base.Content;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.Listing;
import dev.coffer.fs.foreign.base.Metadata;
import dev.coffer.fs.foreign.base.MirroredEntry;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.store.FsException;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An entry of a crypt remote. A link is a file that holds its target. */
final class RcloneEntry extends MirroredEntry {
  private static final String LINK_SUFFIX = ".rclonelink";
  private static final int MAX_TARGET = 64 * 1024;

  /**
   * Before it encrypts a name, rclone replaces each control character by its Unicode picture, such
   * as U+240A for a line feed. A picture that was in the name already gets U+201B before it.
   */
  private static final Pattern PICTURE = Pattern.compile("(\u201b?)([\u2401-\u241f\u2421])");

  private final RcloneRemote remote;
  private final RcloneCipher cipher;
  private final boolean isLink;

  RcloneEntry(StoredPath stored, RcloneRemote remote, RcloneCipher cipher, boolean isLink) {
    super(stored);
    this.remote = remote;
    this.cipher = cipher;
    this.isLink = isLink;
  }

  @Override
  protected BlockSizes sizes() {
    return RcloneCipher.SIZES;
  }

  @Override
  public Metadata metadata() throws FsException {
    Metadata found = super.metadata();
    return isLink ? found.as(Metadata.Type.LINK, found.size()) : found;
  }

  @Override
  public void list(Listing into) throws FsException {
    for (StoredPath child : stored.list()) {
      boolean isPlainDirectory =
          !remote.encryptsDirectoryNames() && child.is(Metadata.Type.DIRECTORY);
      byte[] name = clearName(child, isPlainDirectory);
      byte[] linkName = name == null ? null : withoutSuffix(name, LINK_SUFFIX);
      boolean holdsLink = linkName != null && child.is(Metadata.Type.FILE);
      into.add(
          child, holdsLink ? linkName : name, new RcloneEntry(child, remote, cipher, holdsLink));
    }
  }

  byte @Nullable [] clearName(StoredPath child, boolean isDirectory) {
    if (isDirectory && !remote.encryptsDirectoryNames()) {
      return child.nameBytes();
    } else if (!remote.encryptsNames()) {
      return withoutSuffix(child.nameBytes(), remote.suffix());
    }
    byte[] name = cipher.name(child.name());
    return name == null ? null : withControlCharacters(name);
  }

  private static byte @Nullable [] withoutSuffix(byte[] name, String text) {
    byte[] suffix = text.getBytes(UTF_8);
    int end = name.length - suffix.length;
    return end > 0 && Arrays.equals(name, end, name.length, suffix, 0, suffix.length)
        ? Arrays.copyOf(name, end)
        : null;
  }

  private static byte[] withControlCharacters(byte[] name) {
    String text = new String(name, UTF_8);
    Matcher pictures = PICTURE.matcher(text);
    if (!pictures.find() || !Arrays.equals(text.getBytes(UTF_8), name)) {
      return name;
    }
    return pictures.replaceAll(RcloneEntry::characterOf).getBytes(UTF_8);
  }

  private static String characterOf(MatchResult found) {
    int offset = found.group(2).charAt(0) - 0x2400;
    return found.group(1).isEmpty()
        ? Character.toString(offset < ' ' ? offset : 0x7f)
        : found.group(2);
  }

  @Override
  public Content open() throws FsException {
    if (stored.stat().size() == 0) {
      throw Entry.damage("it is cut short"); // rclone gives even an empty file a header.
    }
    return BlockContent.open(stored, RcloneCipher.SIZES, cipher::content);
  }

  @Override
  public byte[] linkTarget() throws FsException {
    return Content.readAll(open(), MAX_TARGET);
  }

  /** With {@code --metadata}, rclone stores them in the clear. */
  @Override
  public Map<String, byte[]> xattrs() throws FsException {
    return isLink ? Map.of() : stored.xattrs();
  }
}
