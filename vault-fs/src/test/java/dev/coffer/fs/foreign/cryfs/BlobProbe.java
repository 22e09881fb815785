package dev.coffer.fs.foreign.cryfs;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.crypto.foreign.cryfs.CryfsAlgorithm;
import dev.coffer.crypto.foreign.cryfs.CryfsCipher;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads decrypted blocks of CryFS that anyone with the password could have made up. */
public final class BlobProbe {
  private static final int BLOCK = 64;

  private BlobProbe() {}

  /**
   * Cuts the bytes into blocks, numbered from 0, and lists the directory that starts at block 0.
   */
  public static List<String> list(byte[] all) throws FsException {
    Blocks blocks =
        id -> {
          if (id.low() < 0 || id.low() >= all.length / BLOCK) {
            throw Entry.damage("a block is missing");
          }
          int at = (int) id.low() * BLOCK;
          return ByteBuffer.wrap(Arrays.copyOfRange(all, at, at + BLOCK)).order(LITTLE_ENDIAN);
        };
    BlockId root = new BlockId(0, 0);
    StoredPath anyFolder = new StoredPath(Path.of("").toAbsolutePath());
    CryfsCipher unused = new CryfsCipher(new byte[32], CryfsAlgorithm.AES_256_GCM, root);
    try (ForeignVolume volume =
        new ForeignVolume(
            anyFolder, null, unused, new CryfsEntry(blocks, root, root, null, anyFolder.stat()))) {
      List<String> names = new ArrayList<>();
      for (Name name : volume.list(volume.root())) {
        names.add(name.text());
        Node node = volume.lookup(volume.root(), name);
        if (node.kind() == Kind.DIRECTORY) {
          volume.list(node);
        }
      }
      return names;
    }
  }

  /** Returns an inner node and two leaves. The only entry is a file {@code a} at block 0. */
  public static byte[] directory() {
    ByteBuffer all = ByteBuffer.allocate(3 * BLOCK).order(LITTLE_ENDIAN);
    all.put(3, (byte) 1).putInt(4, 2).put(8 + 15, (byte) 1).put(8 + 31, (byte) 2);
    all.putInt(BLOCK + 4, BLOCK - 8).put(BLOCK + 8, (byte) 1).put(KIND_OF_ENTRY, (byte) 1);
    return all.putInt(2 * BLOCK + 4, 30).put(2 * BLOCK + 8 + 12, (byte) 'a').array();
  }

  /** Where {@link #directory} has its entry's kind. */
  public static final int KIND_OF_ENTRY = BLOCK + 8 + 19;
}
