package io.nearmiss.formats.read.bag;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;

/** Builds a ROS 2 bag. The recorder's clock runs {@link #LOG_OFFSET} ahead of the stamps. */
final class Bag {
  static final long LOG_OFFSET = 1000;
  static final String POSE = "geometry_msgs/msg/PoseStamped";
  static final String TF = "tf2_msgs/msg/TFMessage";

  private static final byte[] MAGIC = {(byte) 0x89, 'M', 'C', 'A', 'P', '0', '\r', '\n'};

  private final List<Message> messages = new ArrayList<>();
  private final Map<String, Integer> channels = new HashMap<>();
  private final List<Bytes> chunks = new ArrayList<>(List.of(new Bytes()));

  Bag pose(String topic, double time, String frame, double x, double y) {
    return message(topic, POSE, time, cdr().header(time, frame).pose(x, y, 0, 0).toArray());
  }

  Bag odometry(String topic, double time, String frame, String child, double x, double y) {
    CdrWriter cdr = cdr().header(time, frame).text(child).pose(x, y, 0, 0).doubles(new double[78]);
    return message(topic, "nav_msgs/msg/Odometry", time, cdr.toArray());
  }

  Bag tf(String topic, double time, String parent, String child, double x, double y, double yaw) {
    CdrWriter cdr = cdr().sequence(1).header(time, parent).text(child).pose(x, y, 0, yaw);
    return message(topic, TF, time, cdr.toArray());
  }

  Bag message(String topic, String type, double time, byte[] payload) {
    Bytes records = chunks.get(chunks.size() - 1);
    if (channels.putIfAbsent(topic, channels.size() + 1) == null) {
      int id = channels.size();
      records.record(3, new Bytes().number(2, id).text(type).text("ros2msg").text(""));
      records.record(4, new Bytes().number(2, id).number(2, id).text(topic).text("cdr").text(""));
    }
    long logTime = Math.round((time + LOG_OFFSET) * 1e9);
    messages.add(new Message(new Channel(topic, type, "cdr"), 0, logTime, payload));
    Bytes body = new Bytes().number(2, channels.get(topic)).number(4, 0);
    records.record(5, body.number(8, logTime).number(8, logTime).raw(payload));
    return this;
  }

  /** Records the same messages in an SQLite file, whose connection is left open. */
  Connection toSqlite(Path file, String journal, UnaryOperator<byte[]> packer) throws SQLException {
    Connection bag = DriverManager.getConnection("jdbc:sqlite:" + file);
    try (Statement sql = bag.createStatement()) {
      sql.execute("PRAGMA journal_mode = " + journal);
      sql.execute("CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format)");
      sql.execute("CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data)");
      sql.execute("BEGIN");
      for (Message each : messages) {
        int id = channels.get(each.channel().topic());
        sql.execute(
            "REPLACE INTO topics VALUES(%d, '%s', '%s', 'cdr')"
                .formatted(id, each.channel().topic(), each.channel().type()));
        sql.execute(
            "INSERT INTO messages VALUES(NULL, %d, %d, x'%s')"
                .formatted(
                    id, each.logTime(), HexFormat.of().formatHex(packer.apply(each.payload()))));
      }
      sql.execute("COMMIT");
    }
    return bag;
  }

  Bag nextChunk() {
    chunks.add(new Bytes());
    return this;
  }

  /** The file, with chunks that are "plain", "zstd" or "lz4", or "unchunked". */
  byte[] toBytes(String layout) throws IOException {
    Bytes file = new Bytes().raw(MAGIC).record(1, new Bytes().text("ros2").text("test"));
    for (Bytes records : chunks) {
      if (layout.equals("unchunked")) {
        file.raw(records.toArray());
      } else {
        file.record(6, chunk(records.toArray(), layout.replace("plain", "")));
      }
      file.record(0x80, new Bytes().text("a record of a kind that no reader knows"));
    }
    file.record(0x0F, new Bytes().number(4, 0));
    return file.record(2, new Bytes().raw(new byte[20])).raw(MAGIC).toArray();
  }

  static CdrWriter cdr() {
    return new CdrWriter(CdrWriter.LITTLE_ENDIAN);
  }

  private static Bytes chunk(byte[] raw, String compression) throws IOException {
    CRC32 crc = new CRC32();
    crc.update(raw);
    byte[] stored =
        switch (compression) {
          case "zstd" -> Zstd.compress(raw);
          case "lz4" -> lz4WithLinkedBlocks(raw);
          default -> raw;
        };
    Bytes chunk = new Bytes().raw(new byte[16]).number(8, raw.length).number(4, crc.getValue());
    return chunk.text(compression).number(8, stored.length).raw(stored).text("a newer field");
  }

  private static byte[] lz4WithLinkedBlocks(byte[] raw) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Parameters linked = new Parameters(BlockSize.K64, false, false, true);
    try (OutputStream out = new FramedLZ4CompressorOutputStream(bytes, linked)) {
      out.write(raw);
    }
    return bytes.toByteArray();
  }
}
