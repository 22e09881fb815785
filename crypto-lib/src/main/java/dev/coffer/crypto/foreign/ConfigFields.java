package dev.coffer.crypto.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.coffer.crypto.UnsupportedVaultException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The values of an untrusted configuration, with errors that name the file and the value. Names
 * ignore letter case, and a nested value has a name such as {@code ScryptObject.Salt}.
 */
public final class ConfigFields {
  private static final int QUOTED_LENGTH = 60;
  private static final String BYTE_ORDER_MARK = "\ufeff";

  private final String file;
  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Starts with no values. {@code file} names the configuration in messages. */
  public ConfigFields(String file) {
    this.file = file;
  }

  /** Reads a JSON object and the objects directly in it. An array becomes words with spaces. */
  public static ConfigFields ofJson(String file, byte[] content) throws UnsupportedVaultException {
    ConfigFields fields = new ConfigFields(file);
    try {
      fields.putAll("", JsonParser.parseString(textOf(file, content)).getAsJsonObject());
    } catch (JsonParseException | IllegalStateException | NumberFormatException e) {
      throw fields.damaged("it holds no JSON object");
    }
    return fields;
  }

  private void putAll(String prefix, JsonObject object) {
    for (Map.Entry<String, JsonElement> member : object.entrySet()) {
      String name = prefix + member.getKey();
      if (member.getValue() instanceof JsonPrimitive value) {
        put(name, value.getAsString());
      } else if (member.getValue() instanceof JsonArray array) {
        put(name, array.asList().stream().map(ConfigFields::wordOf).collect(joining(" ")));
      } else if (member.getValue() instanceof JsonObject inner && prefix.isEmpty()) {
        putAll(name + ".", inner);
      }
    }
  }

  private static String wordOf(JsonElement item) {
    return item.isJsonPrimitive() ? item.getAsString() : "?";
  }

  /** Decodes UTF-8, and drops a byte order mark and the white space at both ends. */
  public static String textOf(String file, byte[] content) throws UnsupportedVaultException {
    String text = new String(content, UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new UnsupportedVaultException(
          file + " is UTF-16 or binary; save it as UTF-8 text, or restore it from a backup");
    }
    return (text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text).strip();
  }

  /** Makes an untrusted value safe to show in one line on a terminal. */
  public static String quote(String untrusted) {
    String shown =
        untrusted.length() > QUOTED_LENGTH
            ? untrusted.substring(0, QUOTED_LENGTH) + "..."
            : untrusted;
    return '"' + shown.replaceAll("[^\\x20-\\x7e]", "?") + '"';
  }

  public void put(String name, String value) {
    values.put(name, value.strip());
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public String text(String name) throws UnsupportedVaultException {
    String value = values.get(name);
    if (value == null) {
      throw invalid(name);
    }
    return value;
  }

  public String text(String name, String ifAbsent) {
    return values.getOrDefault(name, ifAbsent);
  }

  /** Returns a value in lower case, or {@code ifAbsent} if it is absent or empty. */
  public String word(String name, String ifAbsent) {
    String value = text(name, "");
    return value.isEmpty() ? ifAbsent : value.toLowerCase(Locale.ROOT);
  }

  public boolean flag(String name, boolean ifAbsent) throws UnsupportedVaultException {
    return switch (word(name, String.valueOf(ifAbsent))) {
      case "1", "t", "true" -> true;
      case "0", "f", "false" -> false;
      default -> throw invalid(name);
    };
  }

  public long number(String name) throws UnsupportedVaultException {
    try {
      return Long.parseLong(text(name));
    } catch (NumberFormatException e) {
      throw invalid(name);
    }
  }

  public int number(String name, int min, int max) throws UnsupportedVaultException {
    long value = number(name);
    if (value < min || value > max) {
      throw invalid(name);
    }
    return (int) value;
  }

  public int number(String name, int min, int max, int ifAbsent) throws UnsupportedVaultException {
    return has(name) ? number(name, min, max) : ifAbsent;
  }

  /** Decodes at least one byte, and ignores white space. */
  public byte[] base64(String name) throws UnsupportedVaultException {
    return bytes(name, Base64.getDecoder()::decode);
  }

  /** Decodes at least one byte, and ignores white space. */
  public byte[] hex(String name) throws UnsupportedVaultException {
    return bytes(name, HexFormat.of()::parseHex);
  }

  private byte[] bytes(String name, Function<String, byte[]> decoder)
      throws UnsupportedVaultException {
    try {
      byte[] bytes = decoder.apply(text(name).replaceAll("\\s", ""));
      if (bytes.length == 0) {
        throw invalid(name);
      }
      return bytes;
    } catch (IllegalArgumentException e) {
      throw invalid(name);
    }
  }

  public UnsupportedVaultException invalid(String name) {
    return damaged(name + " is missing or invalid");
  }

  public UnsupportedVaultException damaged(String how) {
    return damaged(file, how);
  }

  public static UnsupportedVaultException damaged(String file, String how) {
    return new UnsupportedVaultException(
        file + " is damaged: " + how + "; restore it from a backup");
  }
}
