package dev.coffer.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ManualIT extends ShellFixture {
  private static final Path PROJECT = LAUNCHER.getParent();

  private static List<String> commands() {
    return Commands.below(Commands.all()).stream().map(CommandLine::getCommandName).toList();
  }

  @Test
  @Tag("smoke")
  void theReferenceHasEveryCommandAndOption() throws IOException {
    String reference = Files.readString(PROJECT.resolve("docs/reference/cli.md"));
    for (CommandLine command : Commands.all().getSubcommands().values()) {
      assertThat(reference).contains("`" + command.getCommandName());
      assertThat(command.getUsageMessage())
          .containsPattern("Examples:\n.*coffer " + command.getCommandName());
      command
          .getCommandSpec()
          .options()
          .forEach(option -> assertThat(reference).contains(option.longestName()));
    }
  }

  @Test
  void theManPagesRender() throws Exception {
    new Shell(folder).requirePrograms("groff");
    String pages =
        ok("coffer man pages; for page in pages/*; do groff -ww -man -Tascii -P-cbou $page; done");
    commands().forEach(command -> assertThat(pages).contains("coffer-" + command + " - "));
  }

  @Test
  void bashCompletesCommandsAndOptions() throws Exception {
    Files.writeString(
        path("try"),
        """
        source <(coffer completion)
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
        _complete_coffer 2>/dev/null
        echo "${COMPREPLY[@]}"
        """);
    assertThat(ok("bash try coffer unl; bash try coffer unlock --sha"))
        .isEqualTo("unlock\n--shared");
  }

  @Test
  void speedAndDoctorReportOnThisMachine() throws Exception {
    useTheLaunchersJvmOptions();
    assertThat(ok("coffer speed --json"))
        .matches(
            "\\[(\\{\"cipher\":\"(ctr-hmac|gcm|chacha20)\",\"encrypt\":[1-9]\\d*,\"decrypt\":[1-9]\\d*,\"fastest\":\\w+},?){3}]")
        .containsOnlyOnce("true");
    assertThat(ok("coffer doctor"))
        .containsPattern("fuse +works")
        .containsPattern("keychain +does not work");
  }

  @Test
  void theExamplesForServersRun() throws Exception {
    String examples =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(PROJECT.resolve("docs/guide/servers.md")))
            .results()
            .map(block -> block.group(1))
            .collect(joining());
    Result result =
        run(
            "export HOME=$PWD/user TMPDIR=$PWD/tmp; mkdir -p user/data; cd user; seq 3 >data/samples.csv\n"
                + examples);
    assertThat(result.code()).as(result.err()).isZero();
    assertThat(path("user/results/lines.txt")).hasContent("3");
    assertThat(Trees.names(path("user/results"))).contains("part-1.txt", "part-2.txt");
  }

  /** Runs the unit's own lines, with the specifiers filled in as systemd would. */
  @Test
  void theSystemdUnitUnlocksFromItsCredentialAndLocks() throws Exception {
    String unit =
        Files.readString(PROJECT.resolve("scripts/coffer@.service"))
            .replace("\\\n", " ")
            .replace("/usr/local/bin/", "")
            .replace("/srv/coffer/%i", "vault")
            .replace("/mnt/%i", "drive");
    Function<String, String> setting =
        name -> unit.replaceAll("(?s).*\n" + name + "=([^\n]*).*", "$1");
    assertThat(setting.apply("LoadCredential")).startsWith("password:");
    ok(
        "mkdir secrets; cp pw secrets/password; CREDENTIALS_DIRECTORY=secrets; "
            + setting.apply("ExecStart"));
    holdOpen("drive/file", "text");
    ok(setting.apply("ExecStop"));
    assertThat(ok(C + "c cat /file")).isEqualTo("text");
  }
}
