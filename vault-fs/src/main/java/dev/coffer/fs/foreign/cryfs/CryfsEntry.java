package dev.coffer.fs.foreign.cryfs;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.fs.foreign.base.Content;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.Listing;
import dev.coffer.fs.foreign.base.Metadata;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a CryFS vault.
 *
 * @param directory the blob of the directory that lists it, or null for the top
 * @param listed what that directory says of it, which is all but the size
 */
record CryfsEntry(
    Blocks blocks, BlockId root, BlockId id, @Nullable BlockId directory, Metadata listed)
    implements Entry {

  /** In the order of CryFS's numbers for them. */
  private static final List<Metadata.Type> KINDS =
      List.of(Metadata.Type.DIRECTORY, Metadata.Type.FILE, Metadata.Type.LINK);

  /** Enough for about a million entries. */
  private static final int MAX_DIRECTORY = 128 << 20;

  private static final int MAX_TARGET = 64 * 1024;

  @Override
  public Metadata metadata() throws FsException {
    if (listed.type() == Metadata.Type.DIRECTORY) {
      return listed;
    }
    try (Blob blob = new Blob(blocks, id)) {
      return listed.as(listed.type(), blob.size());
    } catch (FsException e) {
      e.rethrowUnless(Errno.EIO);
      return listed;
    }
  }

  /** A directory must lie where it says that it does. That rules out cycles. */
  @Override
  public Content open() throws FsException {
    Blob blob = new Blob(blocks, id);
    Blob.Header header = blob.header();
    boolean isMisplaced =
        listed.type() == Metadata.Type.DIRECTORY
            && directory != null
            && (id.equals(root) || !header.parent().equals(directory));
    if (header.kind() != KINDS.indexOf(listed.type()) || isMisplaced) {
      blob.close();
      throw Entry.damage("its blocks belong to another entry");
    }
    return blob;
  }

  @Override
  public byte[] linkTarget() throws FsException {
    return Content.readAll(open(), MAX_TARGET);
  }

  @Override
  public void list(Listing into) throws FsException {
    ByteBuffer in = ByteBuffer.wrap(Content.readAll(open(), MAX_DIRECTORY)).order(LITTLE_ENDIAN);
    Set<BlockId> seen = new HashSet<>();
    try {
      while (in.hasRemaining()) {
        int kind = in.get();
        int mode = in.getInt() & 07777;
        int uid = in.getInt();
        int gid = in.getInt();
        Instant accessed = time(in);
        Instant modified = time(in);
        Instant changed = time(in);
        byte[] name = name(in);
        BlockId child = BlockId.read(in);
        if (kind < 0 || kind >= KINDS.size() || !seen.add(child)) {
          throw Entry.damage("the directory's list");
        }
        long inode = child.high() >>> 1;
        Metadata metadata =
            new Metadata(
                KINDS.get(kind), 0, inode, 0, mode, 1, uid, gid, accessed, modified, changed);
        into.add(name, new CryfsEntry(blocks, root, child, id, metadata));
      }
    } catch (BufferUnderflowException e) {
      throw Entry.damage("the directory's list");
    }
  }

  private static Instant time(ByteBuffer in) {
    long limit = Instant.MAX.getEpochSecond() / 2;
    return Instant.ofEpochSecond(Math.max(-limit, Math.min(limit, in.getLong())), in.getInt());
  }

  private static byte[] name(ByteBuffer in) {
    ByteArrayOutputStream name = new ByteArrayOutputStream();
    for (byte next; (next = in.get()) != 0; ) {
      name.write(next);
    }
    return name.toByteArray();
  }
}
