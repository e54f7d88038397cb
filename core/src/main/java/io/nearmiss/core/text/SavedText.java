package io.nearmiss.core.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** A small file's text, in whichever encoding an editor or a shell saved it. */
public final class SavedText {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private SavedText() {}

  /** Reads UTF-8, UTF-16 or Windows-1252, and drops a byte order mark. */
  public static String decode(byte[] bytes) {
    String text = withMark(bytes);
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  // Settings start with an ASCII character, so a zero byte gives UTF-16 away even with no mark.
  private static String withMark(byte[] bytes) {
    if (bytes.length >= 2) {
      if (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF)) {
        return new String(bytes, UTF_16BE);
      }
      if (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)) {
        return new String(bytes, UTF_16LE);
      }
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
