package dev.coffer.fs.vault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.journal.JournalFormat;
import dev.coffer.fs.journal.JournalOrigin;
import dev.coffer.fs.journal.JournalRecord;
import dev.coffer.fs.testing.TestVaults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Takes an input as a journal, and as one record's description, which no tag then shields. */
public final class JournalFuzzer {
  private static final Path FIXTURE = Path.of("src/test/resources/journals/1");
  private static final String ID = "d1f3d7a6-f792-4805-9f71-05d734152edc";
  private static final JournalOrigin ORIGIN = new JournalOrigin(true, Map.of());

  private static JournalFormat format;

  private JournalFuzzer() {}

  public static void fuzzerInitialize() throws IOException {
    VaultFolder folder = VaultFolder.read(FIXTURE.resolve("vault"));
    format = new JournalFormat(folder.unwrap(TestVaults.password()), "here", null);
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    JournalFormat.Contents contents = format.decode(ID, input);
    if (contents != null && contents.origin() != null) {
      assertThat(input).startsWith(journalOf(contents.origin(), contents.records()));
    }
    JournalRecord record;
    try {
      record = JournalRecord.parse(input, input);
    } catch (IOException malformed) {
      return;
    }
    assertThat(format.decode(ID, journalOf(ORIGIN, List.of(record))).records())
        .singleElement()
        .usingRecursiveComparison()
        .isEqualTo(record);
  }

  private static byte[] journalOf(JournalOrigin origin, List<JournalRecord> records) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(format.header(ID));
    bytes.writeBytes(format.encode(ID, origin));
    ByteBuffer encoded = format.encode(ID, bytes.size(), records, new byte[0]).flip();
    bytes.write(encoded.array(), encoded.arrayOffset(), encoded.remaining());
    return bytes.toByteArray();
  }

  /** Prints the seeds, one a line in Base64. */
  public static void main(String[] args) throws IOException {
    fuzzerInitialize();
    byte[] stored =
        Files.readAllBytes(FIXTURE.resolve("journals/fcec91509759ad99-" + ID + ".journal"));
    List<JournalRecord> records = format.decode(ID, stored).records();
    assertThat(records).isNotEmpty();
    Base64.Encoder base64 = Base64.getEncoder();
    System.out.println(base64.encodeToString(stored));
    System.out.println(base64.encodeToString(journalOf(ORIGIN, records)));
    for (JournalRecord record : records) {
      System.out.println(base64.encodeToString(record.description()));
    }
  }
}
