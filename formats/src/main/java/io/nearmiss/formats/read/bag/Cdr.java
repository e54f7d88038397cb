package io.nearmiss.formats.read.bag;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the fields of one ROS 2 message, in CDR of version 1 or 2 and either byte order. */
final class Cdr {
  /** The bytes are not a message of the expected type. */
  static final class MalformedException extends Exception {
    private static final long serialVersionUID = 1;

    MalformedException(String message) {
      super(message, null, false, false);
    }
  }

  private static final int HEADER_SIZE = 4;
  private static final int PLAIN_VERSION_1 = 0;
  private static final int PLAIN_VERSION_2 = 6;
  private static final int LONGEST_TEXT = 256;

  /** Begins after the header, since alignment counts from there. */
  private final ByteBuffer fields;

  private final boolean version2;

  Cdr(byte[] payload) throws MalformedException {
    if (payload.length < HEADER_SIZE) {
      throw new MalformedException("it is too short to be CDR");
    }
    int kind = payload[1] & ~1;
    if (payload[0] != 0 || (kind != PLAIN_VERSION_1 && kind != PLAIN_VERSION_2)) {
      throw new MalformedException(
          "it is not plain CDR; a bag with --compression-mode message needs 'ros2 bag convert'");
    }
    version2 = kind == PLAIN_VERSION_2;
    fields =
        ByteBuffer.wrap(payload, HEADER_SIZE, payload.length - HEADER_SIZE)
            .slice()
            .order((payload[1] & 1) == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }

  int int32() throws MalformedException {
    return next(Integer.BYTES, Integer.BYTES).getInt();
  }

  long uint32() throws MalformedException {
    return Integer.toUnsignedLong(int32());
  }

  double float64() throws MalformedException {
    return next(Double.BYTES, version2 ? Integer.BYTES : Double.BYTES).getDouble();
  }

  String text() throws MalformedException {
    long length = uint32();
    if (length > LONGEST_TEXT) {
      throw new MalformedException("a frame's name claims to be " + length + " bytes long");
    }
    byte[] bytes = new byte[(int) length];
    next(bytes.length, 1).get(bytes);
    return new String(bytes, 0, Math.max(0, bytes.length - 1), UTF_8); // Less the final NUL.
  }

  /** The number of elements in a sequence of structures. */
  long sequenceLength() throws MalformedException {
    if (version2) {
      uint32(); // Version 2 first gives the sequence's size in bytes.
    }
    return uint32();
  }

  private ByteBuffer next(int size, int alignment) throws MalformedException {
    int start = (fields.position() + alignment - 1) & -alignment;
    if (start + size > fields.limit()) {
      throw new MalformedException("it ends before its last field");
    }
    return fields.position(start);
  }
}
