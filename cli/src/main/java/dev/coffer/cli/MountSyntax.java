package dev.coffer.cli;

import dev.coffer.cli.term.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Turns {@code coffer VAULT MOUNTPOINT -o OPTIONS}, which mount(8) runs for a line of {@code
 * /etc/fstab}, into an {@code unlock}.
 */
final class MountSyntax {
  /**
   * The options that are for mount(8) itself, or that change nothing. mount.fuse adds {@code dev}
   * and {@code suid} unasked, and a drive never has either.
   */
  private static final Pattern IGNORED =
      Pattern.compile(
          "|defaults|async|(no)?(auto|user|dev|suid|(dir|rel|strict)?atime|lazytime)|users|owner"
              + "|group|nofail|-netdev|default-permissions|(user|comment)=.*|x-.*");

  private MountSyntax() {}

  static boolean isUsedIn(String... args) {
    return args.length >= 4
        && args[2].equals("-o")
        && !args[0].startsWith("-")
        && !Commands.has(args[0]);
  }

  static String[] toUnlock(CommandSpec unlock, String... args) throws UsageException {
    List<String> flags = new ArrayList<>();
    for (int i = 2; i < args.length; i += 2) {
      if (!args[i].equals("-o") || i + 1 == args.length) {
        throw new UsageException("after VAULT and MOUNTPOINT, give only -o OPTIONS");
      }
      for (String option : args[i + 1].split(",", -1)) {
        add(option.strip(), unlock, flags);
      }
    }
    List<String> command = new ArrayList<>(List.of("unlock", args[0], args[1]));
    flags.addAll(List.of("--if-locked", "--quiet"));
    command.addAll(flags.stream().distinct().toList());
    return command.toArray(String[]::new);
  }

  /** Of two opposite options, the later one holds. */
  private static void add(String option, CommandSpec unlock, List<String> flags)
      throws UsageException {
    String[] parts = option.split("=", 2);
    String name = parts[0].toLowerCase(Locale.ROOT).replace('_', '-');
    String value = parts.length > 1 ? "=" + parts[1] : "";
    switch (name + value) {
      case "ro" -> flags.add("--read-only");
      case "rw" -> flags.removeIf("--read-only"::equals);
      case "exec" -> flags.removeIf("--noexec"::equals);
      case "remount" ->
          throw new UsageException("a drive cannot be remounted; unmount it, and mount it again");
      default -> {
        if (unlock.optionsMap().containsKey("--" + name)) {
          flags.add("--" + name + value);
        } else if (!IGNORED.matcher(name + value).matches()) {
          // The value is not repeated: someone may have put the password itself there.
          throw new UsageException(
              "unknown mount option '" + parts[0] + "'; 'coffer unlock --help' lists the options");
        }
      }
    }
  }
}
