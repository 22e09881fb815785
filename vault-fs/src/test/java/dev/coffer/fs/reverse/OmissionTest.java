package dev.coffer.fs.reverse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Volume;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What a view leaves out, and how it says so. */
class OmissionTest extends ViewFixture {
  private static final String COMPOSED = "\u1ec7";
  private static final String HALF_COMPOSED = "\u00ea\u0323";
  private static final String DECOMPOSED = "e\u0323\u0302";

  private static List<String> warningsOf(Volume view) throws FsException {
    return paths(view).stream().filter(path -> path.endsWith(ViewTree.WARNING)).toList();
  }

  @Test
  void aNameInAnotherFormIsStoredComposedAndFoundWithoutAListing() throws Exception {
    write(DECOMPOSED + "/" + LONG + DECOMPOSED, 5);
    write("\u212a", 5); // The kelvin sign, whose composed form is ASCII.

    assertThat(find(view(), stored("K"))).isNotNull();
    assertThat(find(view(), stored(COMPOSED + "/" + LONG + COMPOSED) + "/contents.c9r"))
        .isNotNull();
    assertThat(find(view(), stored(DECOMPOSED))).isNull();
    assertThat(restored(view())).containsOnlyKeys("K", COMPOSED, COMPOSED + "/" + LONG + COMPOSED);
  }

  @Test
  void ofCollidingNamesOneIsShownAndTheOthersAreReported() throws Exception {
    write(COMPOSED + "/kept", 1);
    write(DECOMPOSED + "/second", 2);
    write(HALF_COMPOSED, 3);
    Volume view = view();

    assertThat(restored(view)).containsOnlyKeys(COMPOSED, COMPOSED + "/kept");
    assertThat(warningsOf(view)).containsExactly(contentFolder("") + "/" + ViewTree.WARNING);
    assertThat(view.events())
        .containsExactly(
            new Event(Event.Type.NAME_COLLISION, "/" + DECOMPOSED),
            new Event(Event.Type.NAME_COLLISION, "/" + HALF_COMPOSED));

    Files.move(plain.resolve(COMPOSED), plain.resolve("other"));
    assertThat(restored(view))
        .containsOnlyKeys("other", "other/kept", COMPOSED, COMPOSED + "/second");
    Files.delete(plain.resolve(HALF_COMPOSED));
    view.refreshEvents(false);
    assertThat(view.events()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void whatIsNotUtf8IsShownAndNotTakenForAnotherName() throws Exception {
    shell.ok("mkdir $'d\\xe9'; cd $'d\\xe9'; echo 1 >$'a\\xff'; echo 2 >$'a\\xef\\xbf\\xbd'");
    shell.ok("ln -s $'../\\xfe' link");
    String folder = "d" + Character.toString(0x10FEE9);
    for (PlainSource source : List.of(source(), new PortableSource(plain))) {
      Volume view = view(source);
      Map<String, String> tree = restored(view);

      assertThat(tree)
          .containsOnlyKeys(
              folder, folder + "/a" + Character.toString(0x10FEFF), folder + "/a\ufffd", "link");
      assertThat(tree.values()).doesNotHaveDuplicates();
      assertThat(tree.get("link")).endsWith("../" + Character.toString(0x10FEFE));
      assertThat(view.events()).isEmpty();
    }
  }

  @Test
  void aSpecialFileIsReportedAndFailsNoBackup() throws Exception {
    shell.ok("mkdir in; mkfifo in/pipe excluded");
    Volume view = view("excluded");
    view.refreshEvents(true);

    assertThat(view.events()).containsExactly(new Event(Event.Type.SPECIAL_FILE, "/in/pipe"));
    assertThat(restored(view)).containsOnlyKeys("in");
    assertThat(find(view, stored("in/pipe"))).isNull();
    assertThat(warningsOf(view)).isEmpty();
  }

  @Test
  void aHiddenFolderIsNeitherShownNorReported() throws Exception {
    shell.ok("mkdir -p in/view/d; mkfifo in/view/pipe");
    hidden.add(plain.resolve("in/view"));
    Volume view = view();

    assertThat(restored(view)).containsOnlyKeys("in");
    assertThat(find(view, stored("in/view"))).isNull();
    assertThat(find(view, contentFolder("in/view"))).isNull();
    assertThat(view.events()).isEmpty();
  }

  @Test
  void whatIsExcludedIsNeitherListedNorFound() throws Exception {
    shell.ok("mkdir -p cache/in a/top; touch a/cache a/x.tmp top cache/in/f");
    Volume view = view("cache/", "*.tmp", "/top");

    assertThat(restored(view)).containsOnlyKeys("a", "a/cache", "a/top");
    for (String path :
        List.of(stored("cache"), contentFolder("cache/in"), stored("a/x.tmp"), stored("top"))) {
      assertThat(find(view, path)).isNull();
    }
  }
}
