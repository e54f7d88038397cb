package io.nearmiss.formats.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;

/** The bytes before a record's Avro binary form, which say what schema it was written with. */
public final class Framing implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int SINGLE_OBJECT_LENGTH = 10;
  public static final int CONFLUENT_LENGTH = 5;
  private static final short SINGLE_OBJECT_MARKER = 0x01C3;

  private final byte[] header;

  private Framing(byte[] header) {
    this.header = header;
  }

  public static Framing singleObject(Schema schema) {
    byte[] header = new byte[SINGLE_OBJECT_LENGTH];
    littleEndian(header)
        .putShort(SINGLE_OBJECT_MARKER)
        .putLong(SchemaNormalization.parsingFingerprint64(schema));
    return new Framing(header);
  }

  public static Framing confluent(int schemaId) {
    return new Framing(
        ByteBuffer.allocate(CONFLUENT_LENGTH).put((byte) 0).putInt(schemaId).array());
  }

  public static boolean isSingleObject(byte[] value) {
    return value.length >= SINGLE_OBJECT_LENGTH && value[0] == (byte) 0xC3 && value[1] == 1;
  }

  public static boolean isConfluent(byte[] value) {
    return value.length >= CONFLUENT_LENGTH && value[0] == 0;
  }

  public static long fingerprint(byte[] singleObject) {
    return littleEndian(singleObject).getLong(2);
  }

  public static int schemaId(byte[] confluent) {
    return ByteBuffer.wrap(confluent).getInt(1);
  }

  /** A failure's cause in one line, since parsers append whole schemas and excerpts. */
  public static String firstLine(Throwable failure) {
    String message = failure.getMessage();
    return message == null ? "it ends too soon" : message.lines().findFirst().orElse("");
  }

  /** Returns an encoder for one thread. */
  public <T extends SpecificRecord> Function<T, byte[]> encoder(Class<T> type) {
    SpecificDatumWriter<T> writer = new SpecificDatumWriter<>(type);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BinaryEncoder binary = EncoderFactory.get().binaryEncoder(bytes, null);
    return value -> {
      try {
        bytes.reset();
        bytes.write(header);
        writer.write(value, binary);
        binary.flush();
        return bytes.toByteArray();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  public boolean starts(byte[] value) {
    return value.length >= header.length
        && Arrays.equals(header, 0, header.length, value, 0, header.length);
  }

  void writeTo(ByteBuffer out) {
    out.put(header);
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
