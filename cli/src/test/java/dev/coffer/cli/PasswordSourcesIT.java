package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.coffer.fs.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PasswordSourcesIT extends ShellFixture {
  @Test
  void everySourceGivesTheSamePassword() throws Exception {
    Files.writeString(path("plain"), " [pässwörd] $x");
    Files.writeString(path("saved"), "\ufeff [pa\u0308sswo\u0308rd] $x\r\nnotes\r\n");
    ok(
        """
        coffer create new --scrypt-cost 10 --new-password-file plain 2>/dev/null
        coffer ls new --password-file saved
        coffer ls new --password-stdin <saved
        coffer ls new --password-command 'cat saved'
        SECRET="$(cat saved)" coffer ls new --password-env SECRET
        """);
  }

  @Test
  void standardInputCarriesPasswordsAndThenData() throws Exception {
    ok(
        "printf 'correct horse\\r\\nnew lantern otter\\r\\n' | coffer passwd vault --password-stdin --new-password-stdin");
    ok("printf 'new lantern otter\\r\\ndata' | coffer put vault - /file --password-stdin");
    assertThat(ok("echo new lantern otter | coffer cat vault /file --password-stdin"))
        .isEqualTo("data");
  }

  @Test
  void aSourceThatFailsIsNamed() throws Exception {
    fails(1, "status 3", "coffer ls vault --password-command 'cat pw; exit 3'");
    fails(1, "not set", "coffer ls vault --password-env MISSING");
    fails(12, "empty", "coffer ls vault --password-stdin");
    fails(2, "only one", "coffer ls vault --password-stdin --password-file pw");
    fails(2, "--new-password-file", "coffer passwd vault --password-file pw");
    fails(1, "no keychain", "coffer ls vault --keychain");
  }

  @Test
  void aPasswordsVariableReachesNeitherHostNorCommand() throws Exception {
    useNewJvms();
    String export = "export SECRET='correct horse'; ";
    assertThat(ok(export + "coffer run vault --password-env SECRET -- env"))
        .contains("COFFER_MOUNT")
        .doesNotContain("horse");
    String status = ok(export + "coffer unlock vault --password-env SECRET --json");
    long pid = JsonParser.parseString(status).getAsJsonObject().get("pid").getAsLong();
    assertThat(Files.readString(Path.of("/proc/" + pid + "/environ")))
        .contains("COFFER_HOME")
        .doesNotContain("horse");
  }

  @Test
  void gnomeKeyringKeepsThePasswordThroughItsChanges() throws Exception {
    new Shell(folder).requirePrograms("gnome-keyring-daemon", "dbus-run-session");
    Files.writeString(
        path("session"),
        """
        printf login | gnome-keyring-daemon --unlock --components=secrets >/dev/null
        try() { coffer ls vault --keychain "$@" && echo opens || echo $?; }
        try
        try --password-command 'echo wrong'
        try
        coffer unlock vault --keychain --password-file pw >/dev/null
        coffer lock vault
        try
        coffer passwd vault --keychain --new-password-command 'echo pässwörd 鍵'
        try
        coffer forget vault
        try
        try --password-command 'echo pässwörd 鍵'
        cp vault/masterkey.cryptomator key
        coffer destroy vault --confirm vault >/dev/null
        cp key vault/masterkey.cryptomator
        try
        """);
    Result result = run("env -u XDG_DATA_HOME HOME=$PWD/run dbus-run-session sh -e session");
    assertThat(result.out().lines())
        .as(result.err())
        .containsExactly("2", "12", "2", "opens", "opens", "2", "opens", "2");
  }
}
