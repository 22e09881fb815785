package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.volume.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The entries of one directory, and those that cannot be shown. It is filled once, then read. */
public final class Listing {
  private static final int MAX_DESCRIBED = 10;

  /** What systems and sync clients put into any folder. */
  private static final Pattern CLUTTER =
      Pattern.compile(
          "(?si)\\.(_.*|ds_store|directory|dropbox.*|st(folder|ignore|versions)|sync.*|trash.*"
              + "|fseventsd|spotlight-v100|temporaryitems)|desktop\\.ini|(eh)?thumbs\\.db|icon\r"
              + "|lost\\+found|system volume information|\\$recycle\\.bin|@eadir|#recycle");

  record Child(Name name, Entry entry) {}

  private final Map<String, Child> children = new HashMap<>();
  private final List<String> described = new ArrayList<>();
  private int unlisted;

  Listing() {}

  /** Takes null for a stored name that does not decrypt. */
  public void add(StoredPath stored, byte @Nullable [] clearName, Entry entry) {
    if (clearName != null) {
      add(clearName, entry);
    } else if (!CLUTTER.matcher(stored.name()).matches()) {
      leaveOut(stored.name(), "does not decrypt");
    }
  }

  public void add(byte[] clearName, Entry entry) {
    String text = ByteNames.toText(clearName);
    try {
      if (children.putIfAbsent(text, new Child(Name.of(text), entry)) != null) {
        leaveOut(text, "is there twice");
      }
    } catch (FsException e) {
      leaveOut(text, "is no valid name");
    }
  }

  private void leaveOut(String name, String why) {
    if (++unlisted <= MAX_DESCRIBED) {
      described.add("'" + name + "' " + why);
    }
  }

  /** The given spelling comes first, since another tool may hold a name in two. */
  @Nullable Child find(Name name) {
    for (String spelling : name.spellings()) {
      Child child = children.get(spelling);
      if (child != null) {
        return child;
      }
    }
    return null;
  }

  List<Name> names() {
    return children.values().stream().map(Child::name).toList();
  }

  int size() {
    return children.size() + unlisted;
  }

  int unlisted() {
    return unlisted;
  }

  String describeUnlisted() {
    return String.join(", ", described) + (unlisted > described.size() ? ", and more" : "");
  }
}
