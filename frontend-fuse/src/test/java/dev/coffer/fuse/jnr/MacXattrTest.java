package dev.coffer.fuse.jnr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Xattrs;
import dev.coffer.fuse.common.XattrDialect;
import dev.coffer.fuse.jnr.ffi.Natives;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Optional;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.size_t;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Calls the table's native entries with macOS's parameters, which takes no Mac. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It compares with Linux's errnos")
public class MacXattrTest {
  private static final int NO_SECURITY = 8;

  /** As in macFUSE's header. It is public, like this class, for jnr-ffi. */
  public interface GetAt {
    @Delegate
    int call(Pointer path, Pointer name, Pointer into, @size_t long room, int position);
  }

  public interface SetAt {
    @Delegate
    int call(Pointer path, Pointer name, Pointer from, @size_t long size, int flags, int position);
  }

  private static Pointer text(String text) {
    Pointer memory = jnr.ffi.Runtime.getSystemRuntime().getMemoryManager().allocateDirect(99, true);
    memory.putString(0, text, 99, UTF_8);
    return memory;
  }

  @Test
  void aResourceForkGoesInPiecesAndTheFlagsAreThoseOfMacOs(@TempDir Path scratch) throws Exception {
    Optional<String> obstacle = new JnrFuseFrontend().obstacle();
    Shell.require(obstacle.isEmpty(), obstacle.orElse("libfuse works"));
    Operations table = new Operations();
    try (Volume volume = TestVaults.unlock(TestVaults.create(scratch.resolve("vault")))) {

      CallbackGuard guard =
          new CallbackGuard(
              new Libfuse(), new PathVolume(volume, Naming.DECOMPOSED, false, Runnable::run));
      new XattrCallbacks(guard, XattrDialect.MAC).addTo(table);
      Pointer entries = Struct.getMemory(table);
      var set = Natives.function(SetAt.class, entries.getPointer(table.setxattr.offset()));
      var get = Natives.function(GetAt.class, entries.getPointer(table.getxattr.offset()));
      Pointer buffer = table.getRuntime().getMemoryManager().allocateDirect(9, true);
      buffer.put(0, "abcdef".getBytes(UTF_8), 0, 6);
      Pointer root = text("/");
      Pointer fork = text(Xattrs.RESOURCE_FORK);
      Pointer tag = text("tag");

      assertThat(set.call(root, fork, buffer, 6, NO_SECURITY, 100_000)).isZero();
      assertThat(set.call(root, fork, buffer, 2, NO_SECURITY, 100_003)).isZero();
      assertThat(get.call(root, fork, null, 0, 0)).isEqualTo(100_006);
      assertThat(get.call(root, fork, buffer, 3, 0)).isEqualTo(3);
      assertThat(get.call(root, fork, buffer, 9, 200_000)).isZero();
      assertThat(get.call(root, fork, buffer, 9, 100_000)).isEqualTo(6);
      assertThat(buffer.getString(0)).isEqualTo("abcabf");

      assertThat(set.call(root, fork, buffer, 1, 0, -1)).as("E2BIG").isEqualTo(-7);
      assertThat(set.call(root, tag, buffer, 1, 0, 1)).as("EINVAL").isEqualTo(-22);
      assertThat(set.call(root, tag, buffer, 1, 4, 0)).as("replacing none").isEqualTo(-61);
      assertThat(set.call(root, tag, buffer, 1, 2, 0)).isZero();
      assertThat(set.call(root, tag, buffer, 1, 2, 0)).as("EEXIST").isEqualTo(-17);
      assertThat(volume.xattrs(volume.root()).names()).containsExactly(Xattrs.RESOURCE_FORK, "tag");
    } finally {
      Reference.reachabilityFence(table);
    }
  }
}
