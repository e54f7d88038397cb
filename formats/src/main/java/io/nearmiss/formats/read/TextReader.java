package io.nearmiss.formats.read;

import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * Reads UTF-8, and any byte that is not UTF-8 as Windows-1252. The first such byte may come after a
 * million plain rows, so the start of a file cannot settle which it is.
 */
final class TextReader extends Reader {
  private static final int BUFFER_SIZE = 1 << 16;

  /** How other kinds of file begin, and what to do with them. */
  private static final Map<String, String> NOT_TEXT =
      Map.of(
          "PK\3\4", "it is a zip archive or a workbook; unpack it, or save it as CSV",
          "\u00d0\u00cf\u0011\u00e0", "it is an Excel workbook; save it as CSV",
          "PAR1", "it is Parquet; export it as CSV",
          "SQLite format 3", "it is SQLite; turn a ROS 2 bag into MCAP with 'ros2 bag convert'",
          "#ROSBAG V", "it is a ROS 1 bag; turn it into a ROS 2 MCAP bag",
          "(\u00b5/\u00fd", "it is compressed with zstd; unpack it, or use gzip",
          "\u00fd7zXZ", "it is compressed with xz; unpack it, or use gzip",
          "BZh9", "it is compressed with bzip2; unpack it, or use gzip");

  private final InputStream in;
  private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();

  private TextReader(InputStream in) {
    this.in = in;
  }

  /** The text of a stream that begins with {@code first}; a byte-order mark is left in it. */
  static Reader of(InputStream in, byte[] first) {
    String start = new String(first, StandardCharsets.ISO_8859_1);
    NOT_TEXT.forEach(
        (magic, advice) -> {
          if (start.startsWith(magic)) {
            throw new UnusableInputException(advice);
          }
        });
    if (start.matches("(?s)(\u00ff\u00fe|[^\0]\0[^\0]\0).*")) {
      return new InputStreamReader(in, StandardCharsets.UTF_16LE);
    }
    if (start.matches("(?s)(\u00fe\u00ff|\0[^\0]\0[^\0]).*")) {
      return new InputStreamReader(in, StandardCharsets.UTF_16BE);
    }
    if (start.chars().filter(c -> c < '\t').count() * 100 > Math.max(100, start.length())) {
      throw new UnusableInputException("it is not a table, JSON, Avro or MCAP");
    }
    return new TextReader(in);
  }

  @Override
  public int read(char[] out, int offset, int length) throws IOException {
    while (!chars.hasRemaining()) {
      if (!decodeMore()) {
        return -1;
      }
    }
    int count = Math.min(length, chars.remaining());
    chars.get(out, offset, count);
    return count;
  }

  // No byte gives more than one char, so a buffer of bytes always fits.
  private boolean decodeMore() throws IOException {
    bytes.compact();
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
    chars.clear();
    for (CoderResult result = utf8.reset().decode(bytes, chars, count < 0);
        result.isError();
        result = utf8.decode(bytes, chars, count < 0)) {
      chars.put(new String(new byte[] {bytes.get()}, Charset.forName("windows-1252")));
    }
    chars.flip();
    return count >= 0 || chars.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
