package io.nearmiss.core.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/**
 * The one place where a file's bytes become text. It reads UTF-16, with or without a byte order
 * mark, and otherwise UTF-8, in which any byte that is not UTF-8 is taken as Windows-1252.
 *
 * <p>No library call does this. Readers of byte order marks miss UTF-16 that has none. Charset
 * detectors settle on one encoding from a sample, but a spreadsheet's first accent may come after a
 * million plain rows, and a guess at the wrong code page would change a body's id.
 */
public final class SavedText extends Reader {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  private final InputStream in;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();

  private SavedText(InputStream in) {
    this.in = in;
  }

  /** The text of a stream, without its byte order mark. */
  public static Reader reader(InputStream source) throws IOException {
    PushbackInputStream in = new PushbackInputStream(source, 3);
    byte[] first = in.readNBytes(3);
    String start = HexFormat.of().formatHex(first);
    int mark = start.equals("efbbbf") ? 3 : start.matches("(feff|fffe).*") ? 2 : 0;
    in.unread(first, mark, first.length - mark);
    // These files start with an ASCII character, so a zero byte shows UTF-16 that has no mark.
    if (start.matches("(feff|00..).*")) {
      return new InputStreamReader(in, UTF_16BE);
    }
    return start.matches("(fffe|..00).*") ? new InputStreamReader(in, UTF_16LE) : new SavedText(in);
  }

  /** The text of a small file. */
  public static String decode(byte[] bytes) {
    StringWriter text = new StringWriter();
    try (Reader reader = reader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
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

  // No byte gives more than one char, so a buffer of bytes always fits in the buffer of chars.
  private boolean decodeMore() throws IOException {
    bytes.compact();
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
    chars.clear();
    for (CoderResult result = utf8.reset().decode(bytes, chars, count < 0);
        result.isError();
        result = utf8.decode(bytes, chars, count < 0)) {
      chars.put(new String(new byte[] {bytes.get()}, WINDOWS_1252));
    }
    chars.flip();
    return count >= 0 || chars.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
