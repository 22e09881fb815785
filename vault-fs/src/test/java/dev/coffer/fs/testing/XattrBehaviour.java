package dev.coffer.fs.testing;

import static dev.coffer.fs.testing.Tags.tag;
import static dev.coffer.fs.testing.Tags.tags;
import static dev.coffer.fs.testing.Tags.view;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import org.junit.jupiter.api.Test;

/** Extended attributes, through every view of a vault. */
public interface XattrBehaviour extends Drive {
  @Test
  default void attributesOfFilesAndFoldersOutlastRewritingRenamingAndTheLock() throws Exception {
    String longName = "n".repeat(200);
    tag(tag(Files.writeString(path("file"), "old"), "a", "first"), "empty", "");
    tag(tag(Files.createDirectory(path("folder")), "日本", "語"), "gone", "soon");
    tag(root(), "top", "1");
    tag(path("file"), "a", "second");
    view(path("folder")).delete("gone");

    Files.writeString(path("file"), "new");
    Files.move(path("file"), path("folder/" + longName));
    Files.move(path("folder"), path("moved"));
    relock();

    assertThat(tags(path("moved/" + longName))).containsExactly("a=second", "empty=");
    assertThat(tags(path("moved"))).containsExactly("日本=語");
    assertThat(tags(root())).containsExactly("top=1");
  }

  @Test
  default void attributesBelongToTheFileAndNotToItsName() throws Exception {
    tag(Files.createFile(path("file")), "a", "old");
    Files.copy(path("file"), path("bare"));
    Files.copy(path("file"), path("whole"), COPY_ATTRIBUTES);
    tag(path("whole"), "b", "own");
    assertThat(tags(path("file"))).containsExactly("a=old");
    assertThat(tags(path("bare"))).isEmpty();

    Files.move(path("bare"), path("file"), ATOMIC_MOVE);

    assertThat(tags(path("file"))).isEmpty();
    assertThat(tags(path("whole"))).containsExactly("a=old", "b=own");
  }

  @Test
  default void whatPassesALimitOrIsMissingIsRefusedAndChangesNothing() throws Exception {
    UserDefinedFileAttributeView view = view(Files.createFile(path("file")));
    String longest = "n".repeat(250);
    byte[] largest = Samples.bytes(65536, 1);
    assertThat(view.write(longest, ByteBuffer.wrap(largest))).isEqualTo(65536);

    assertThatIOException().isThrownBy(() -> view.write(longest, ByteBuffer.allocate(65537)));
    assertThatIOException().isThrownBy(() -> view.write(longest + "n", ByteBuffer.allocate(1)));
    assertThatIOException().isThrownBy(() -> view.write("", ByteBuffer.allocate(1)));
    assertThatIOException().isThrownBy(() -> view.read(longest, ByteBuffer.allocate(65535)));
    assertThatIOException().isThrownBy(() -> view.size("missing"));
    assertThatIOException().isThrownBy(() -> view.delete("missing"));

    assertThat(view.list()).containsExactly(longest);
    assertThat(Files.getAttribute(path("file"), "user:" + longest)).isEqualTo(largest);
  }
}
