package io.nearmiss.formats.read.bag;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.nearmiss.core.text.UnusableInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/**
 * One pass over the messages of an MCAP file, in file order. It streams, and needs no index, so a
 * file or a chunk may be of any size and may lack its end.
 */
final class McapFile {
  private static final byte[] MAGIC = {(byte) 0x89, 'M', 'C', 'A', 'P', '0', '\r', '\n'};

  private static final int BUFFER = 1 << 16;

  private static final int RESERVED = 0x00;
  private static final int FOOTER = 0x02;
  private static final int SCHEMA = 0x03;
  private static final int CHANNEL = 0x04;
  private static final int MESSAGE = 0x05;
  private static final int CHUNK = 0x06;
  private static final int DATA_END = 0x0F;

  private final BagScan scan;
  private final Map<Integer, String> types = new HashMap<>(Map.of(0, ""));
  private final Map<Integer, Channel> channels = new HashMap<>();

  private McapFile(BagScan scan) {
    this.scan = scan;
  }

  static boolean isMagic(byte[] bytes) {
    return bytes.length >= MAGIC.length
        && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  /** Returns false if the file was cut short before the end of its messages. */
  static boolean scan(Path file, String name, BagScan scan) throws IOException {
    try (SeekableByteChannel bytes = Files.newByteChannel(file)) {
      long size = bytes.size();
      if (!hasMagicAt(bytes, 0)) {
        throw new UnusableInputException(name + " is neither an MCAP nor an SQLite file");
      }
      boolean finished = size >= 2L * MAGIC.length && hasMagicAt(bytes, size - MAGIC.length);
      InputStream records = Channels.newInputStream(bytes.position(MAGIC.length));
      RecordInput in =
          new RecordInput(new BufferedInputStream(records, BUFFER), size - MAGIC.length);
      return new McapFile(scan).readData(in, name, size, finished);
    }
  }

  private static boolean hasMagicAt(SeekableByteChannel bytes, long position) throws IOException {
    return isMagic(Channels.newInputStream(bytes.position(position)).readNBytes(MAGIC.length));
  }

  private boolean readData(RecordInput in, String name, long size, boolean finished) {
    long start = 0;
    try {
      while (true) {
        start = size - in.remaining();
        int opcode = in.u8();
        if (opcode == DATA_END || opcode == FOOTER) {
          requireEnd(opcode, in.u64());
          return true;
        }
        RecordInput body = in.part();
        if (opcode == CHUNK) {
          readChunk(body);
        }
        readRecord(opcode, body);
      }
    } catch (IOException e) {
      if (!finished && holdsOnlyZeros(in)) {
        return false;
      }
      throw new UnusableInputException(
          "%s cannot be read from byte %d: %s; 'mcap recover' saves what it can of a damaged bag"
              .formatted(name, start, e.getMessage()),
          e);
    }
  }

  /** One wrong byte must not pass for the end, and so hide the rest of the recording. */
  private static void requireEnd(int opcode, long length) throws IOException {
    if (length < 0 || length > (opcode == FOOTER ? 20 : 8)) {
      throw new IOException("the record that ends the data is of the wrong length");
    }
  }

  /** A killed recorder leaves nothing after the cut, and a power failure may leave zeros. */
  private static boolean holdsOnlyZeros(RecordInput in) {
    try {
      while (in.remaining() > 0) {
        for (byte b : in.readNBytes(BUFFER)) {
          if (b != 0) {
            return false;
          }
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void readChunk(RecordInput chunk) throws IOException {
    chunk.u64(); // The first log time.
    chunk.u64(); // The last.
    long rawSize = chunk.u64();
    long expectedCrc = chunk.u32();
    String compression = chunk.text();
    CRC32 crc = new CRC32();
    try (InputStream raw = decompress(compression, chunk.part())) {
      // A plain chunk is in the file's buffer already, and reading ahead would lose a cut one's
      // end.
      InputStream checked = new CheckedInputStream(raw, crc);
      RecordInput records =
          new RecordInput(
              compression.isEmpty() ? checked : new BufferedInputStream(checked, BUFFER), rawSize);
      while (records.remaining() > 0) {
        readRecord(records.u8(), records.part());
      }
    }
    if (expectedCrc != 0 && expectedCrc != crc.getValue()) {
      throw new IOException("a chunk fails its checksum");
    }
  }

  private static InputStream decompress(String compression, InputStream in) throws IOException {
    return switch (compression) {
      case "" -> in;
      case "zstd" -> new ZstdInputStreamNoFinalizer(in);
      // ROS 2 writes frames of linked blocks, which lz4-java cannot read.
      case "lz4" -> new FramedLZ4CompressorInputStream(in);
      default ->
          throw new IOException("a chunk's compression is '" + compression + "', not zstd or lz4");
    };
  }

  private void readRecord(int opcode, RecordInput body) throws IOException {
    switch (opcode) {
      case RESERVED -> throw new IOException("a record has no type");
      case SCHEMA -> types.put(body.u16(), body.text());
      case CHANNEL -> readChannel(body);
      case MESSAGE -> readMessage(body);
      default -> {
        // Indexes, attachments, metadata and records newer than this reader hold no messages.
      }
    }
    body.skipRest();
  }

  private void readChannel(RecordInput body) throws IOException {
    int id = body.u16();
    String type = types.get(body.u16());
    if (type == null) {
      throw new IOException("a channel's schema was never declared");
    }
    channels.put(id, new Channel(body.text(), type, body.text()));
  }

  private void readMessage(RecordInput body) throws IOException {

    Channel channel = channels.get(body.u16());
    if (channel == null) {
      throw new IOException("a message's channel was never declared");
    }
    if (!scan.next(channel)) {
      return;
    }
    body.u32(); // The sequence number.
    long logTime = body.u64();
    body.u64(); // The publish time.
    BagScan.checkSize(channel, body.remaining());
    scan.accept(channel, logTime, body.readNBytes((int) body.remaining()));
  }
}
