package dev.coffer.fs.foreign.securefs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.store.FsException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Reads the rows of one table from an untrusted SQLite file in UTF-8, as "Database File Format" at
 * sqlite.org describes it. SQLite itself would be native code for every platform, and wants to
 * write locks beside the file. No page is visited twice, so the work is bounded by the file's size.
 */
public final class SqliteFile {
  private static final String MAGIC = "SQLite format 3\0";
  private static final int FILE_HEADER = 100;
  private static final int INTERIOR_PAGE = 5;
  private static final int LEAF_PAGE = 13;

  private final ByteBuffer file;
  private final int pageSize;
  private final int usable;
  private final BitSet visited = new BitSet();

  /** Cells could overlap, and so claim far more bytes than the file has. */
  private long budget;

  private SqliteFile(byte[] content) throws FsException {
    file = ByteBuffer.wrap(content);
    budget = content.length;
    pageSize = file.getChar(16) == 1 ? 65536 : file.getChar(16);
    usable = pageSize - (file.get(20) & 0xff);
    if (!new String(content, 0, MAGIC.length(), US_ASCII).equals(MAGIC) || usable < 480) {
      throw malformed();
    }
  }

  /** Returns texts and whole numbers as text, and any other value as the empty string. */
  public static List<List<String>> rowsOf(byte[] content, String table) throws FsException {
    try {
      SqliteFile database = new SqliteFile(content);
      // The schema's columns are the kind, the name, the table's name and the first page.
      for (List<String> row : database.rows(1)) {
        if (row.get(0).equals("table") && row.get(1).equals(table)) {
          return database.rows(Integer.parseInt(row.get(3)));
        }
      }
      return List.of();
    } catch (IndexOutOfBoundsException | BufferUnderflowException | IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static FsException malformed() {
    return Entry.damage("the database of long names");
  }

  private ByteBuffer page(int number) throws FsException {
    if (number < 1 || number > file.capacity() / pageSize || visited.get(number)) {
      throw malformed();
    }
    visited.set(number);
    return file.slice((number - 1) * pageSize, usable);
  }

  private List<List<String>> rows(int firstPage) throws FsException {
    List<List<String>> rows = new ArrayList<>();
    Deque<Integer> ahead = new ArrayDeque<>(List.of(firstPage));
    while (!ahead.isEmpty()) {
      int number = ahead.pop();
      ByteBuffer page = page(number);
      int header = number == 1 ? FILE_HEADER : 0;
      boolean isLeaf = page.get(header) == LEAF_PAGE;
      if (page.get(header) == INTERIOR_PAGE) {
        ahead.push(page.getInt(header + 8));
      } else if (!isLeaf) {
        throw malformed();
      }
      for (int i = 0; i < page.getChar(header + 3); i++) {
        page.position(page.getChar(header + (isLeaf ? 8 : 12) + 2 * i));
        if (isLeaf) {
          rows.add(values(payload(page)));
        } else {
          ahead.push(page.getInt());
        }
      }
    }
    return rows;
  }

  /** Reads a leaf's cell, whose end may lie in a chain of overflow pages. */
  private ByteBuffer payload(ByteBuffer cell) throws FsException {
    long length = varint(cell);
    varint(cell); // The row's id.
    if (length < 0 || length > budget) {
      throw malformed();
    }
    budget -= length;
    byte[] payload = new byte[(int) length];
    int local = localPart(payload.length);
    cell.get(payload, 0, local);
    int next = local < length ? cell.getInt() : 0;
    for (int at = local; at < length; at += usable - Integer.BYTES) {
      ByteBuffer overflow = page(next);
      next = overflow.getInt();
      overflow.get(payload, at, Math.min(payload.length - at, overflow.remaining()));
    }
    return ByteBuffer.wrap(payload);
  }

  private int localPart(int length) {
    int most = usable - 35;
    if (length <= most) {
      return length;
    }
    int least = (usable - 12) * 32 / 255 - 23;
    int fitting = least + (length - least) % (usable - 4);
    return fitting <= most ? fitting : least;
  }

  private static List<String> values(ByteBuffer record) throws FsException {
    long headerLength = varint(record);
    ByteBuffer data = record.duplicate().position((int) headerLength);
    List<String> values = new ArrayList<>();
    // The schema has five columns, and the table of names two.
    while (record.position() < headerLength && values.size() < 5) {
      long type = varint(record);
      long length = lengthOf(type);
      if (type < 0 || length > data.remaining()) {
        throw malformed();
      }
      byte[] value = new byte[(int) length];
      data.get(value);
      if (type >= 1 && type <= 6) {
        values.add(new BigInteger(value).toString());
      } else {
        values.add(type >= 13 && type % 2 == 1 ? new String(value, UTF_8) : "");
      }
    }
    return values;
  }

  private static long lengthOf(long type) {
    if (type >= 12) {
      return (type - 12) / 2;
    }
    return type <= 4 ? type : type == 5 ? 6 : type <= 7 ? 8 : 0;
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int i = 0; i < 8; i++) {
      byte next = in.get();
      value = (value << 7) | (next & 0x7f);
      if (next >= 0) {
        return value;
      }
    }
    return (value << 8) | (in.get() & 0xff);
  }
}
