package io.nearmiss.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.io.BinaryData;

/**
 * Avro's binary form of this version's {@code Pose}, field by field. Every pose passes through
 * here, so it makes no record, {@code Instant} or boxed number on the way. One per thread.
 */
public final class PoseBinary {
  private static final int MAX_VARINT_BYTES = 10;

  /** The longest header, five variable-length numbers and seven doubles. */
  private static final int MAX_FIXED_BYTES =
      Framing.SINGLE_OBJECT_LENGTH + 5 * MAX_VARINT_BYTES + 7 * Double.BYTES;

  private ByteBuffer out = ByteBuffer.allocate(0);

  /**
   * Encodes a pose.
   *
   * @param body the pose's body in UTF-8, which the caller needs as the key anyway
   */
  public byte[] encode(Framing framing, ReceivedPose pose, byte[] body) {
    int labels = pose.site().length() + pose.model().length() + pose.group().length();
    int most = MAX_FIXED_BYTES + body.length + 3 * labels;
    if (out.capacity() < most) {
      out = ByteBuffer.allocate(2 * most).order(ByteOrder.LITTLE_ENDIAN);
    }
    framing.writeTo(out.clear());
    putLong(pose.time());
    putBytes(body);
    out.putDouble(pose.x()).putDouble(pose.y()).putDouble(pose.z());
    out.putDouble(pose.qx()).putDouble(pose.qy()).putDouble(pose.qz()).putDouble(pose.qw());
    putString(pose.site());
    putString(pose.model());
    putString(pose.group());
    return Arrays.copyOf(out.array(), out.position());
  }

  /**
   * Decodes the pose that fills {@code value} from {@code start}.
   *
   * @throws AvroRuntimeException if those bytes are anything else
   */
  public static ReceivedPose decode(byte[] value, int start, RecordSource source) {
    ByteBuffer in = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN).position(start);
    try {
      ReceivedPose pose =
          new ReceivedPose(
              getLong(in),
              getString(in),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              getString(in),
              getString(in),
              getString(in),
              source);
      if (in.hasRemaining()) {
        throw new AvroRuntimeException(in.remaining() + " more bytes follow its last field");
      }
      return pose;
    } catch (BufferUnderflowException e) {
      throw new AvroRuntimeException("it ends too soon", e);
    }
  }

  private void putLong(long number) {
    out.position(out.position() + BinaryData.encodeLong(number, out.array(), out.position()));
  }

  private void putString(String text) {
    if (text.isEmpty()) {
      out.put((byte) 0);
    } else {
      putBytes(text.getBytes(UTF_8));
    }
  }

  private void putBytes(byte[] bytes) {
    putLong(bytes.length);
    out.put(bytes);
  }

  private static long getLong(ByteBuffer in) {
    long zigzag = 0;
    for (int i = 0; i < MAX_VARINT_BYTES; i++) {
      byte next = in.get();
      zigzag |= (next & 0x7FL) << (7 * i);
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new AvroRuntimeException("a number in it has no end");
  }

  private static String getString(ByteBuffer in) {
    long length = getLong(in);
    if (length == 0) {
      return "";
    }
    if (length < 0 || length > in.remaining()) {
      throw new AvroRuntimeException("a text in it claims to be " + length + " bytes long");
    }
    int start = in.arrayOffset() + in.position();
    in.position(in.position() + (int) length);
    String text = new String(in.array(), start, (int) length, UTF_8);
    if (text.indexOf('\uFFFD') >= 0) {
      // Replacing bad bytes could give two bodies one id.
      try {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(in.array(), start, (int) length));
      } catch (CharacterCodingException e) {
        throw new AvroRuntimeException("a text in it is not UTF-8", e);
      }
    }
    return text;
  }
}
