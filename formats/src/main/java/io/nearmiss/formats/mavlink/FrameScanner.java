package io.nearmiss.formats.mavlink;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Finds frames in a stream of bytes that may be damaged, and cut anywhere.
 *
 * <p>It skips a frame's length only once the checksum has passed, and otherwise moves on by one
 * byte. So a damaged length never hides the good frames behind it. Signatures are not verified.
 */
public final class FrameScanner {
  private static final int VERSION_1 = 0xFE;
  private static final int VERSION_2 = 0xFD;
  private static final int SIGNED = 1;
  private static final int CHECKSUM_BYTES = 2;

  /** The start of a frame whose end has not come yet. */
  private byte[] rest = new byte[0];

  /** The last eight bytes before {@link #rest}. */
  private long prefix;

  /** Hands over each frame that these bytes complete. */
  public void accept(byte[] bytes, int length, Consumer<Frame> out) {
    byte[] joined = Arrays.copyOf(rest, rest.length + length);
    System.arraycopy(bytes, 0, joined, rest.length, length);
    scan(joined, false, out);
  }

  /** Ends the stream. What looked like the start of a long frame may still hold short ones. */
  void finish(Consumer<Frame> out) {
    scan(rest, true, out);
  }

  static boolean isMarker(byte value) {
    return (value & 0xFF) == VERSION_1 || (value & 0xFF) == VERSION_2;
  }

  private void scan(byte[] bytes, boolean atEnd, Consumer<Frame> out) {
    int at = 0;
    while (at < bytes.length) {
      int taken = isMarker(bytes[at]) ? readFrame(bytes, at, out) : 1;
      if (taken == 0 && !atEnd) {
        break;
      }
      for (int end = at + Math.max(taken, 1); at < end; at++) {
        prefix = prefix << 8 | (bytes[at] & 0xFF);
      }
    }
    rest = Arrays.copyOfRange(bytes, at, bytes.length);
  }

  /** Returns the frame's length, 1 if there is no frame here, or 0 if it is too soon to tell. */
  private int readFrame(byte[] bytes, int at, Consumer<Frame> out) {
    boolean second = (bytes[at] & 0xFF) == VERSION_2;
    int header = second ? 10 : 6;
    if (at + header > bytes.length) {
      return 0;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int length = bytes[at + 1] & 0xFF;
    MessageType type = MessageType.withId(second ? in.getInt(at + 6) >>> 8 : bytes[at + 5] & 0xFF);
    if (type == null || (second ? (bytes[at + 2] & ~SIGNED) != 0 : length != type.length)) {
      return 1;
    }
    int end = at + header + length;
    if (end + CHECKSUM_BYTES > bytes.length) {
      return 0;
    }
    if (checksum(bytes, at + 1, end, type.crcExtra) != in.getChar(end)) {
      return 1;
    }
    byte[] payload = new byte[type.length];
    System.arraycopy(bytes, at + header, payload, 0, Math.min(length, payload.length));
    int sender = at + (second ? 5 : 3);
    out.accept(
        new Frame(
            type,
            bytes[sender] & 0xFF,
            bytes[sender + 1] & 0xFF,
            ByteBuffer.wrap(payload).order(ByteOrder.LITTLE_ENDIAN),
            prefix));
    return header + length + CHECKSUM_BYTES;
  }

  /** CRC-16/MCRF4XX. */
  private static int checksum(byte[] bytes, int from, int to, int extra) {
    int crc = 0xFFFF;
    for (int i = from; i <= to; i++) {
      crc ^= i < to ? bytes[i] & 0xFF : extra;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc & 1) == 0 ? crc >>> 1 : (crc >>> 1) ^ 0x8408;
      }
    }
    return crc;
  }
}
