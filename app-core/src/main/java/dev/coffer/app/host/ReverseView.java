package dev.coffer.app.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.base.RealPaths;
import dev.coffer.app.keys.RecoveryKey;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.ReverseCipher;
import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.reverse.Excludes;
import dev.coffer.fs.reverse.ReverseKey;
import dev.coffer.fs.reverse.ReverseVolume;
import dev.coffer.fs.volume.Event;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request to show a plain folder as an encrypted vault.
 *
 * @param excludes globs, as {@link Excludes} takes them
 * @param oneFileSystem whether other file systems below the folder are left out
 */
public record ReverseView(List<String> excludes, boolean oneFileSystem) {
  /** Returns the key file's place, whether or not it is there. */
  public static Path keyFileOf(VaultAccess plain) {
    return requireNonNullElse(plain.keyFile(), plain.folder().resolve(ReverseKey.USUAL_NAME));
  }

  /** Makes every check that needs no password, and returns the step that asks for it. */
  Unlocker.Opener prepare(Home home, UnlockRequest request, Dialog dialog) throws IOException {
    VaultAccess access = request.vault();
    Excludes leftOut = parseExcludes(access, dialog);
    Path folder = access.folder().toRealPath();
    if (!Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder; check the path");
    } else if (!Files.isReadable(folder)) {
      throw new AccessDeniedException(folder.toString());
    }
    Path keyPath = keyFileOf(access);
    boolean creates = Files.notExists(keyPath, NOFOLLOW_LINKS);
    if (creates) {
      requireCreatable(request, keyPath);
    }
    ReverseKey existing = creates ? null : read(keyPath);
    return mountPoint -> {
      // The nonces are derived with SHA-256, which only the second suite warms up.
      VaultAccess.warmUp(ReverseCipher.SUITE);
      VaultAccess.warmUp(CipherSuite.CTR_HMAC);
      char[] secret = dialog.password(creates);
      try {
        if (creates) {
          ReverseKey.create(keyPath, secret, VaultSettings.DEFAULT.log2ScryptCost());
        }
        ReverseKey keyFile = existing != null ? existing : read(keyPath);
        try (MasterKey key =
            access.byRecoveryKey() ? RecoveryKey.parse(secret) : keyFile.unwrap(secret)) {
          if (access.byRecoveryKey() && !keyFile.isFor(key)) {
            throw RecoveryKey.ofAnotherVault();
          }
          dialog.accepted();
          List<Path> hidden = hidden(home, keyPath, mountPoint);
          return ReverseVolume.of(new ReverseVolume.Plan(folder, keyFile, leftOut, hidden), key);
        }
      } finally {
        Arrays.fill(secret, '\0');
      }
    };
  }

  private Excludes parseExcludes(VaultAccess access, Dialog dialog) throws IOException {
    for (String glob : excludes) {
      if (Stream.of(access.folder().normalize(), access.realFolder())
          .anyMatch(top -> glob.startsWith(top + "/"))) {
        dialog.warn(
            "an --exclude begins with the plain folder's own path; a glob starts at that folder's top");
      }
    }
    try {
      return new Excludes(excludes, oneFileSystem);
    } catch (IllegalArgumentException e) {
      throw new AppException(AppException.Kind.USAGE, "--exclude " + e.getMessage(), e);
    }
  }

  private static void requireCreatable(UnlockRequest request, Path keyPath) throws IOException {
    Path parent = keyPath.resolveSibling("").toRealPath();
    if (!request.create()) {
      throw new AppException(
          AppException.Kind.UNSUPPORTED_VAULT,
          "the key file "
              + keyPath
              + " is missing; give --create for a new key, or copy a backup's masterkey.cryptomator there");
    } else if (request.vault().byRecoveryKey()) {
      throw new AppException(
          AppException.Kind.USAGE, "a new key file needs a password, not a recovery key");
    } else if (!Files.isWritable(parent)) {
      throw new IOException(parent + " cannot be written to; give --key-file a place that can");
    }
  }

  private static ReverseKey read(Path keyPath) throws IOException {
    try {
      return ReverseKey.read(keyPath);
    } catch (UnsupportedVaultException e) {
      throw new AppException(
          AppException.Kind.UNSUPPORTED_VAULT, keyPath + ": " + e.getMessage(), e);
    }
  }

  private static List<Path> hidden(Home home, Path keyPath, @Nullable Path mountPoint)
      throws IOException {
    // The hosts' folder is hidden. A process loses its locks on a file when it closes any
    // descriptor of it, so a host that had served its own lock file to a backup would count as
    // dead.
    List<Path> hidden =
        new ArrayList<>(List.of(RealPaths.of(home.hosts()), RealPaths.ofEntry(keyPath)));
    if (mountPoint != null) {
      hidden.add(mountPoint);
    }
    return hidden;
  }

  /** Counts the entries that a view could not show. It names none, since it may reach the log. */
  static Optional<String> summarize(Path folder, List<Event> events) {
    Map<Event.Type, Long> counts =
        events.stream()
            .collect(Collectors.groupingBy(Event::kind, TreeMap::new, Collectors.counting()));
    String kinds =
        counts.entrySet().stream()
            .map(count -> Json.word(count.getKey()) + ": " + count.getValue())
            .collect(Collectors.joining(", "));
    return counts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the view of %s was incomplete (%s); while it is shown, 'coffer status' gives the names"
                .formatted(folder, kinds));
  }
}
