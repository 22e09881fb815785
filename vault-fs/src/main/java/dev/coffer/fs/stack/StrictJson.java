package dev.coffer.fs.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON with keys in any letter case. Gson alone would drop the first of two equal keys. */
final class StrictJson {
  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");

  private StrictJson() {}

  /** Returns the object with its keys in lower case. */
  static JsonObject parse(byte[] content) throws PlanException {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
      JsonReader reader = new JsonReader(new StringReader(text));
      reader.setStrictness(Strictness.STRICT);
      if (read(reader) instanceof JsonObject object && reader.peek() == JsonToken.END_DOCUMENT) {
        return object;
      }
      throw new PlanException("it holds no JSON object; start it with {\"version\": 1,");
    } catch (PlanException e) {
      throw e;
    } catch (CharacterCodingException e) {
      throw new PlanException("it is not UTF-8; save it as that");
    } catch (IOException | JsonParseException e) {
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      throw new PlanException(
          "it is not JSON%s; check the commas and quotes, and write each \\ as \\\\"
              .formatted(position.find() ? " at " + position.group() : ""));
    }
  }

  private static JsonElement read(JsonReader reader) throws IOException {
    if (reader.peek() == JsonToken.BEGIN_OBJECT) {
      JsonObject object = new JsonObject();
      reader.beginObject();
      while (reader.hasNext()) {
        String key = reader.nextName().toLowerCase(Locale.ROOT);
        if (object.has(key)) {
          throw new PlanException("\"" + key + "\" appears twice in one object; keep one");
        }
        object.add(key, read(reader));
      }
      reader.endObject();
      return object;
    } else if (reader.peek() == JsonToken.BEGIN_ARRAY) {
      JsonArray array = new JsonArray();
      reader.beginArray();
      while (reader.hasNext()) {
        array.add(read(reader));
      }
      reader.endArray();
      return array;
    }
    return JsonParser.parseReader(reader);
  }

  static int integer(JsonObject object, String key) throws PlanException {
    try {
      if (object.get(key) instanceof JsonPrimitive value) {
        return value.getAsBigDecimal().intValueExact();
      }
      throw noInteger(object, key);
    } catch (NumberFormatException | ArithmeticException e) {
      throw noInteger(object, key);
    }
  }

  private static PlanException noInteger(JsonObject object, String key) {
    return new PlanException(
        "\"%s\" is %s; give it as a whole number, such as \"%s\": 1"
            .formatted(key, object.has(key) ? "not valid" : "missing", key));
  }

  static String text(JsonObject object, String key) throws PlanException {
    if (object.get(key) instanceof JsonPrimitive value && value.isString()) {
      return value.getAsString();
    }
    throw new PlanException("\"" + key + "\" is missing or no text");
  }
}
