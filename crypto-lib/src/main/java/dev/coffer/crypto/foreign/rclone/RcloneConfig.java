package dev.coffer.crypto.foreign.rclone;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ConfigFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The content of {@code rclone.conf}: a section of settings for each remote. */
public final class RcloneConfig {
  public static final String FILE = "rclone.conf";

  private final Map<String, ConfigFields> remotes = new LinkedHashMap<>();

  public RcloneConfig(byte[] content) throws UnsupportedVaultException {
    ConfigFields section = new ConfigFields(FILE);
    for (String line : ConfigFields.textOf(FILE, content).lines().map(String::strip).toList()) {
      int equals = line.indexOf('=');
      if (line.startsWith("RCLONE_ENCRYPT_V")) {
        throw new UnsupportedVaultException(
            "rclone.conf is encrypted, which Coffer cannot read; remove the password from a copy of it with 'rclone config', and name that copy with --key-file");
      } else if (line.startsWith("[") && line.endsWith("]")) {
        section =
            remotes.computeIfAbsent(
                line.substring(1, line.length() - 1).strip(), unused -> new ConfigFields(FILE));
      } else if (equals > 0 && !line.startsWith("#") && !line.startsWith(";")) {
        section.put(line.substring(0, equals).strip(), line.substring(equals + 1));
      }
    }
  }

  /** Returns the names of the remotes of type {@code crypt}. */
  public List<String> cryptRemotes() {
    return remotes.entrySet().stream()
        .filter(remote -> remote.getValue().word("type", "").equals("crypt"))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Takes a remote's name, with or without its colon. */
  public RcloneRemote remote(String given) throws UnsupportedVaultException {
    String name = given.endsWith(":") ? given.substring(0, given.length() - 1) : given;
    List<String> known = cryptRemotes();
    if (!known.contains(name)) {
      throw new UnsupportedVaultException(
          "rclone.conf has no crypt remote %s; %s"
              .formatted(
                  ConfigFields.quote(name),
                  known.isEmpty()
                      ? "name the right file with --key-file"
                      : "it has "
                          + known.stream().map(ConfigFields::quote).collect(joining(", "))));
    }
    return new RcloneRemote(requireNonNull(remotes.get(name)));
  }
}
