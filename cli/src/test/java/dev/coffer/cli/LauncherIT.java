package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LauncherIT extends ShellFixture {
  /** Makes the launcher's next jar from its last one, by compiling {@code Main} alone. */
  private static final String FAKE_MAVEN =
      """
      #!/bin/sh -e
      for word; do
        case $word in -Dlauncher.build=*) built=${word#*=}/cli ;; esac
      done
      mkdir "$built"
      cp target/app/coffer.jar "$built"
      "$JAVA_HOME/bin/javac" -proc:none -cp "$built/coffer.jar" -d "$built/classes" \\
        cli/src/main/java/dev/coffer/cli/Main.java
      "$JAVA_HOME/bin/jar" --update --no-compress --file "$built/coffer.jar" -C "$built/classes" .
      """;

  @Test
  void printsHelpAndItsVersion() throws Exception {
    useNewJvms();
    assertThat(ok("coffer")).contains("create", "unlock", "lock", "status");
    assertThat(ok("coffer unlock --help")).contains("--password-file");
    assertThat(ok("coffer --version")).matches("coffer \\d+\\.\\d+\\.\\d+");
  }

  @Test
  void handlesEveryNameUnderAnEmptyEnvironment() throws Exception {
    String bare =
        """
        env -i JAVA_HOME="$JAVA_HOME" COFFER_HOME=home COFFER_JAR="$COFFER_JAR" bin/coffer\
        """;

    assertThat(ok(bare + " unlock --create '@Tresor ä' '金庫, *' --password-file pw"))
        .isEqualTo(path("金庫, *").toString());
    assertThat(path("@Tresor ä/vault.cryptomator")).exists();
    assertThat(ok("cd '金庫, *'; touch žluťoučký; ls")).isEqualTo("žluťoučký");
    ok(bare + " lock '金庫, *'");
  }

  @Test
  void namesAMissingJava() throws Exception {
    fails(1, "install a JDK 17", "JAVA_HOME=/missing coffer status");
  }

  @Test
  @Tag("needs-jdk")
  void buildsWhatIsMissingOrStaleWithoutDisturbingAHost() throws Exception {
    useTheLaunchersJvmOptions();
    ok(
        """
        mkdir 'a checkout'
        (cd '%s'; tar -c coffer pom.xml .mvn */pom.xml */src/main) | tar -xC 'a checkout'
        """
            .formatted(LAUNCHER.getParent()));
    String coffer = "COFFER_JAR= './a checkout/coffer' ";
    String building = "coffer: building, which takes a moment\n";

    assertThat(run(coffer + "unlock vault drive --password-file pw"))
        .isEqualTo(new Result(0, path("drive") + "\n", building));
    assertThat(path("a checkout/target/app/coffer.jsa")).exists();
    assertThat(ok(coffer + "status")).contains("drive");

    ok(
        "sed -i 's/Keeps files/Guards files/' 'a checkout'/cli/src/main/java/dev/coffer/cli/Main.java");
    Files.writeString(path("mvn"), FAKE_MAVEN);
    ok("install -m 755 mvn bin");
    Result rebuilt = run(coffer + "--help");
    assertThat(rebuilt.err()).isEqualTo(building);
    assertThat(rebuilt.out()).contains("Guards files");

    ok("mkdir drive/folder; echo text >drive/folder/file; " + coffer + "lock vault");
    unlock();
    assertThat(ok("cat drive/folder/file")).isEqualTo("text");
  }
}
