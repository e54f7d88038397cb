package io.nearmiss.formats.read.bag;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes one ROS 2 message. */
final class CdrWriter {
  static final int LITTLE_ENDIAN = 1;

  private final ByteBuffer out = ByteBuffer.allocate(1024);
  private final boolean version2;

  /** Takes the second byte of the header: 0 or 1 for version 1, 6 or 7 for version 2. */
  CdrWriter(int kind) {
    out.put(new byte[] {0, (byte) kind, 0, 0});
    out.order(kind % 2 == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    version2 = kind >= 6;
  }

  CdrWriter sequence(int length) {
    return (version2 ? int32(0) : this).int32(length);
  }

  CdrWriter header(double seconds, String frame) {
    long nanos = Math.round(seconds * 1e9);
    return int32((int) (nanos / 1_000_000_000)).int32((int) (nanos % 1_000_000_000)).text(frame);
  }

  CdrWriter text(String text) {
    byte[] bytes = (text + "\0").getBytes(UTF_8);
    int32(bytes.length).out.put(bytes);
    return this;
  }

  CdrWriter pose(double x, double y, double z, double yaw) {
    return doubles(x, y, z, 0, 0, Math.sin(yaw / 2), Math.cos(yaw / 2));
  }

  CdrWriter doubles(double... values) {
    for (double value : values) {
      aligned(version2 ? 4 : 8).putDouble(value);
    }
    return this;
  }

  byte[] toArray() {
    return Arrays.copyOf(out.array(), out.position());
  }

  private CdrWriter int32(int value) {
    aligned(4).putInt(value);
    return this;
  }

  private ByteBuffer aligned(int size) {
    while ((out.position() - 4) % size != 0) {
      out.put((byte) 0);
    }
    return out;
  }
}
