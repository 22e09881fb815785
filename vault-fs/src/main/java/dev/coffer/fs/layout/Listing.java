package dev.coffer.fs.layout;

import dev.coffer.fs.store.Stat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a directory held at one moment, apart from its regular entries.
 *
 * @param irregular conflict copies, nameless entries and stubs, by the names that they are shown
 *     under
 * @param duplicates conflict copies that lead to the same directory as another entry
 * @param foreign the stored paths of all that is not understood, and so must never be deleted
 * @param arriving the names whose download has not finished
 * @param duplicateFolders duplicates of the content folder, whose entries count as conflict copies
 */
public record Listing(
    Map<String, Item> irregular,
    List<Entry> duplicates,
    List<String> foreign,
    List<String> arriving,
    List<String> duplicateFolders) {
  public static final Listing NONE =
      new Listing(Map.of(), List.of(), List.of(), List.of(), List.of());

  private static final Pattern LITTER =
      Pattern.compile(
          "(?si)\\._.*|.*\\.DS_Store.*|desktop([ .(-].*)?\\.ini|(eh)?thumbs([ .(-].*)?\\.db"
              + "|\\.directory|\\.localized|\\.dropbox(\\.attr)?|icon\r|.*\\.c9u");

  /**
   * Matches a stub or download of an encrypted name that begins with an underscore, such as {@code
   * ._AbC….c9r.icloud}. macOS's {@code ._} files start the same way, but there a whole encrypted
   * name follows the underscore, and its length is a multiple of four.
   */
  private static final Pattern DOTTED_ENTRY =
      Pattern.compile("(?s)\\._[\\w=-]{3}([\\w=-]{4})+[ .].*c9[rs]\\..+");

  /**
   * Matches {@code dirid.c9r} and its conflict copies, which arise when two devices both switch
   * history on. An encrypted name that begins with {@code dirid} is longer.
   */
  private static final Pattern OWN_ID =
      Pattern.compile(
          "(?s)(.* )?dirid(_conflict-\\d{8}-\\d{6}|-[\\w-]{1,15}-safeBackup-\\d{4})?"
              + "(?![\\w=-]{19}).*\\.c9r.*");

  /**
   * One entry that is shown.
   *
   * @param original the name that it was stored under, unless that is lost
   * @param stat of the entry
   * @param wrapper null unless the entry is a folder
   * @param directoryId null unless the listing has read it on the way
   */
  public record Item(
      String name,
      @Nullable String original,
      Entry entry,
      Stat stat,
      @Nullable Wrapper wrapper,
      @Nullable String directoryId) {
    public Item(
        String name, @Nullable String original, Entry entry, Stat stat, @Nullable Wrapper wrapper) {
      this(name, original, entry, stat, wrapper, null);
    }

    public boolean isNotDownloaded() {
      return entry.form() == Entry.Form.STUB || (wrapper != null && wrapper.isNotDownloaded());
    }
  }

  /** Tells whether a stored name is no entry, and may be removed with an empty directory. */
  public static boolean goesWithItsFolder(String storedName) {
    return storedName.equals(Layout.OWN_ID_FILE)
        || (storedName.contains("dirid") && OWN_ID.matcher(storedName).matches())
        || isLitter(storedName);
  }

  /**
   * Tells whether a name is <em>litter</em>: a file such as {@code .DS_Store} that a file manager
   * has left among the ciphertext, or a {@code .c9u} file, with which Cryptomator marks an entry as
   * in use.
   */
  public static boolean isLitter(String storedName) {
    boolean isOurs = storedName.endsWith(Layout.FULL_SUFFIX) && !storedName.startsWith("._");
    return !isOurs
        && LITTER.matcher(storedName).matches()
        && !DOTTED_ENTRY.matcher(storedName).matches();
  }

  /** Returns how many entries may be the user's, but cannot be named. */
  public int unlisted() {
    return arriving.size() + (int) foreign.stream().filter(path -> path.contains(".c9")).count();
  }
}
