package io.nearmiss.formats.read.bag;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One pass over the messages of a {@code .db3} file. Nothing is written in or beside it. */
final class SqliteFile {
  static final int HEADER_BYTES = 32;

  private static final byte[] MAGIC = "SQLite format 3\0".getBytes(US_ASCII);

  private SqliteFile() {}

  static boolean isMagic(byte[] bytes) {
    return bytes.length >= HEADER_BYTES
        && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  /** Returns false if the file was cut short. */
  static boolean scan(Path file, byte[] header, BagScan scan) throws IOException {
    // The header gives the size of a page, where 1 stands for 65,536, and the number of pages.
    ByteBuffer fields = ByteBuffer.wrap(header);
    int page = fields.getChar(16) <= 1 ? 1 << 16 : fields.getChar(16);
    long pages = Files.size(file) / page;
    boolean whole = pages >= Integer.toUnsignedLong(fields.getInt(28));
    Path log = Path.of(file + "-wal");
    try {
      if (whole && log.toFile().length() == 0) {
        read(file.toUri() + "?immutable=1", scan);
      } else {
        readCopy(file, pages * page, log, scan);
      }
    } catch (SQLException e) {
      boolean corrupt = e.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code;
      if (!corrupt) {
        throw new IOException(
            "it is SQLite, but cannot be read as a ROS 2 bag: " + e.getMessage(), e);
      }
      if (whole) {
        throw new IOException("it is damaged; sqlite3's .recover saves what it can", e);
      }
    }
    return whole;
  }

  /**
   * A killed recorder may leave its last messages in a log, which SQLite reads only by writing. It
   * may also leave part of a page, which SQLite would fill with zeros and so move a pose.
   */
  private static void readCopy(Path file, long bytes, Path log, BagScan scan)
      throws IOException, SQLException {
    Path folder = Files.createTempDirectory("nearmiss-");
    Path copy = folder.resolve("bag");
    try {
      try (FileChannel from = FileChannel.open(file);
          FileChannel to =
              FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        to.transferFrom(from, 0, bytes);
      }
      if (Files.exists(log)) {
        Files.copy(log, folder.resolve("bag-wal"));
      }
      read(copy.toUri().toString(), scan);
    } finally {
      for (String name : List.of("bag", "bag-wal", "bag-shm", "")) {
        Files.deleteIfExists(folder.resolve(name));
      }
    }
  }

  private static void read(String uri, BagScan scan) throws IOException, SQLException {
    SQLiteConfig readOnly = new SQLiteConfig();
    readOnly.setReadOnly(true);
    try (Connection bag = readOnly.createConnection("jdbc:sqlite:" + uri);
        Statement statement = bag.createStatement()) {
      // Without this, SQLite refuses the whole of a file that is shorter than its header says.
      statement.execute("PRAGMA writable_schema = ON");
      Map<Long, Channel> channels = channels(statement);
      try (PreparedStatement payload =
              bag.prepareStatement("SELECT data FROM messages WHERE id = ?");
          ResultSet row =
              statement.executeQuery(
                  "SELECT id, topic_id, timestamp, length(data) FROM messages ORDER BY id")) {
        while (row.next()) {
          Channel channel = channels.get(row.getLong(2));
          if (channel == null) {
            throw new IOException("a message's topic was never declared");
          }
          if (scan.next(channel)) {
            BagScan.checkSize(channel, row.getLong(4));
            scan.accept(channel, row.getLong(3), fetch(payload, row.getLong(1)));
          }
        }
      }
    }
  }

  private static Map<Long, Channel> channels(Statement statement) throws SQLException {
    Map<Long, Channel> channels = new HashMap<>();
    try (ResultSet row =
        statement.executeQuery("SELECT id, name, type, serialization_format FROM topics")) {
      while (row.next()) {
        channels.put(row.getLong(1), new Channel(text(row, 2), text(row, 3), text(row, 4)));
      }
    }
    return channels;
  }

  /** Payloads are fetched one by one, so that images and scans are never loaded. */
  private static byte[] fetch(PreparedStatement payload, long id) throws SQLException {
    payload.setLong(1, id);
    try (ResultSet row = payload.executeQuery()) {
      return requireNonNullElse(row.next() ? row.getBytes(1) : null, new byte[0]);
    }
  }

  private static String text(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getString(column), "");
  }
}
