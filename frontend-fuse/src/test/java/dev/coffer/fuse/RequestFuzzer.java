package dev.coffer.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.kernel.Opcode;
import dev.coffer.fuse.kernel.Reply;
import dev.coffer.fuse.kernel.Request;
import dev.coffer.fuse.kernel.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.Base64;
import java.util.logging.Logger;

/**
 * Answers a series of requests over a new vault in memory, with no mount. Each request is a byte
 * each of opcode, node and length, and then its arguments.
 */
public final class RequestFuzzer {
  private static final int MAX_REQUESTS = 16;
  private static final int IN_HEADER = 40;
  private static final int OUT_HEADER = 16;
  private static final Request REQUEST = new Request();
  private static final Reply REPLY = new Reply();
  private static final Logger LOG = Logger.getLogger("dev.coffer.fuse");

  /** Small, since a request may fill it. */
  private static final Configuration DISK =
      Configuration.unix().toBuilder().setAttributeViews("posix").setMaxSize(1_000_000).build();

  private RequestFuzzer() {}

  /** The session turns a lack of memory into EIO, so only its log tells of it. */
  public static void fuzzerInitialize() {
    LOG.setFilter(
        record -> {
          if (record.getThrown() instanceof Error error) {
            throw error;
          }
          return false;
        });
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try (FileSystem disk = Jimfs.newFileSystem(DISK);
        FileSystem state = Jimfs.newFileSystem(Configuration.unix())) {
      Volume volume = unlock(TestVaults.create(disk.getPath("/vault")), state.getPath("/state"));
      Session session =
          new Session(volume, new MountOptions("", null, false, false, false, null), notice -> {});
      ByteBuffer in = ByteBuffer.wrap(input);
      for (int unique = 1; unique <= MAX_REQUESTS && in.remaining() >= 3; unique++) {
        int opcode = in.get() & 0xff;
        int node = in.get() & 0xff;
        byte[] arguments = new byte[Math.min(in.get() & 0xff, in.remaining())];
        in.get(arguments);
        ByteBuffer out = REQUEST.buffer.bytes.clear().put(0, new byte[512]);
        out.putInt(IN_HEADER + arguments.length).putInt(opcode).putLong(unique).putLong(node);
        out.put(IN_HEADER, arguments);
        if (session.answer(REQUEST, REPLY)) {
          checkReply(opcode, unique);
        }
      }
      session.end();
      try {
        volume.close();
      } catch (FsException unsaved) {
        // The requests may have filled the disk.
      }
    }
  }

  private static Volume unlock(Path vault, Path state) throws IOException {
    VaultFolder folder = VaultFolder.read(vault);
    try (MasterKey key = folder.unwrap(TestVaults.password())) {
      return folder.unlock(key, state, /* readOnly= */ false, /* shared= */ false);
    }
  }

  private static void checkReply(int opcode, long unique) {
    int size = REPLY.bytes.getInt(0) - OUT_HEADER;
    assertThat(size).as("the size after the header").isNotNegative();
    assertThat(REPLY.bytes.getLong(8)).isEqualTo(unique);
    int error = REPLY.bytes.getInt(4);
    assertThat(error).isBetween(-511, 0);
    if (error != 0) {
      assertThat(size).isZero();
    } else if (opcode == Opcode.READ || opcode == Opcode.READDIRPLUS) {
      long asked = Integer.toUnsignedLong(REQUEST.buffer.bytes.getInt(IN_HEADER + 16));
      assertThat((long) size).isLessThanOrEqualTo(asked);
    } else if (opcode == Opcode.GETXATTR || opcode == Opcode.LISTXATTR) {
      int room = REQUEST.buffer.bytes.getInt(IN_HEADER);
      assertThat(size).isBetween(room == 0 ? 8 : 0, room == 0 ? 8 : room);
    } else if (opcode != Opcode.READLINK) {
      assertThat(size).as("the reply to %d", opcode).isEqualTo(structSize(opcode));
    }
  }

  /** As in {@code linux/fuse.h}. */
  private static int structSize(int opcode) {
    return switch (opcode) {
      case Opcode.LOOKUP, Opcode.MKNOD, Opcode.MKDIR, Opcode.SYMLINK -> 128;
      case Opcode.CREATE -> 144;
      case Opcode.GETATTR, Opcode.SETATTR -> 104;
      case Opcode.STATFS -> 80;
      case Opcode.INIT -> 64;
      case Opcode.OPEN, Opcode.OPENDIR -> 16;
      case Opcode.WRITE -> 8;
      default -> 0;
    };
  }

  /** Prints the seeds, one a line in Base64. */
  public static void main(String[] args) {
    byte[] create = request(Opcode.CREATE, 1, 2, 0100644, 0L, "file");
    byte[] write = request(Opcode.WRITE, 2, 1L, 40_000L, 5, 0, 0L, 0L, "text");
    print(request(Opcode.INIT, 0, 7, 35, 4096, -1), request(Opcode.STATFS, 1));
    print(
        create,
        write,
        request(Opcode.READ, 2, 1L, 0L, 4096),
        request(Opcode.FLUSH, 2, 1L),
        request(Opcode.FSYNC, 2, 1L),
        request(Opcode.RELEASE, 2, 1L),
        request(Opcode.OPEN, 2, 01002, 1));
    print(
        create,
        write,
        request(Opcode.SETATTR, 2, 0x79, 0, 1L, 9L, 0L, 1L, 1L, 0L, 0, 0, 0, 0600, 0, 0, 0),
        request(Opcode.GETATTR, 2),
        request(Opcode.UNLINK, 1, "file"),
        request(Opcode.FORGET, 2, 1L));
    print(
        request(Opcode.MKDIR, 1, 0755, 0, "folder"),
        request(Opcode.SYMLINK, 2, "link", "target"),
        request(Opcode.READLINK, 3),
        request(Opcode.MKNOD, 1, 0100644, 0, 0L, "n".repeat(200)),
        request(Opcode.RENAME, 2, 1L, "link", "moved"),
        request(Opcode.RENAME2, 1, 1L, 1, 0, "folder", "other"),
        request(Opcode.LOOKUP, 1, "moved"),
        request(Opcode.RMDIR, 1, "other"),
        request(Opcode.BATCH_FORGET, 0, 1, 0, 2L, 1L));
    print(
        create,
        request(Opcode.OPENDIR, 1),
        request(Opcode.READDIRPLUS, 1, 1L, 0L, 4096),
        request(Opcode.FSYNCDIR, 1),
        request(Opcode.RELEASEDIR, 1, 1L));
    print(
        create,
        request(Opcode.SETXATTR, 2, 5, 1, "user.a", "text"),
        request(Opcode.GETXATTR, 2, 0, 0, "user.a"),
        request(Opcode.LISTXATTR, 2, 100, 0),
        request(Opcode.REMOVEXATTR, 2, "user.a"));
  }

  static byte[] request(int opcode, int node, Object... arguments) {
    ByteBuffer out = ByteBuffer.allocate(258).order(ByteOrder.nativeOrder()).position(3);
    for (Object argument : arguments) {
      if (argument instanceof Integer number) {
        out.putInt(number);
      } else if (argument instanceof Long number) {
        out.putLong(number);
      } else {
        out.put((argument + "\0").getBytes(UTF_8));
      }
    }
    byte[] bytes = new byte[out.position()];
    out.put(0, (byte) opcode).put(1, (byte) node).put(2, (byte) (bytes.length - 3)).get(0, bytes);
    return bytes;
  }

  static byte[] series(byte[]... requests) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] request : requests) {
      all.writeBytes(request);
    }
    return all.toByteArray();
  }

  private static void print(byte[]... requests) {
    System.out.println(Base64.getEncoder().encodeToString(series(requests)));
  }
}
