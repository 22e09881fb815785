package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.FsException;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the names of extended attributes as other tools store them into a vault's names. */
public final class XattrNames {
  private static final String USER = "user.";

  /** Linux's other namespaces, which a vault does not keep. */
  private static final Pattern PRIVILEGED = Pattern.compile("(?s)(security|system|trusted)\\..*");

  private XattrNames() {}

  /** Adds an attribute under a whole decrypted name, such as {@code user.tag}. */
  public static void put(Map<String, byte[]> attributes, byte[] clearName, byte[] value)
      throws FsException {
    String name = Entry.intact(ClearText.decode(clearName), "an extended attribute's name");
    if (!PRIVILEGED.matcher(name).matches()) {
      attributes.put(name.startsWith(USER) ? name.substring(USER.length()) : name, value);
    }
  }
}
