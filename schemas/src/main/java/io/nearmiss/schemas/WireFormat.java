package io.nearmiss.schemas;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * Avro's single-object encoding of one kind of record: the default value format of the nearmiss
 * topics. Immutable, and safe to share between threads.
 *
 * @param <T> the record
 */
public final class WireFormat<T extends SpecificRecord> {
  static {
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            type -> type.getPackageName().equals(Pose.class.getPackageName())));
  }

  /** The values of the pose topic. */
  public static final WireFormat<Pose> POSES = new WireFormat<>(new Pose());

  /** The values of the event topic. */
  public static final WireFormat<Event> EVENTS = new WireFormat<>(new Event());

  /** The values of the status topic. */
  public static final WireFormat<Status> STATUS = new WireFormat<>(new Status());

  /** The values of the rejected topic. */
  public static final WireFormat<Rejection> REJECTIONS = new WireFormat<>(new Rejection());

  /** The bytes C3 01, read as little-endian. */
  private static final short MARKER = 0x01C3;

  private static final int HEADER_LENGTH = Short.BYTES + Long.BYTES;

  private final Schema schema;

  private final BinaryMessageEncoder<T> encoder;
  private final Map<Long, DatumReader<T>> byFingerprint = new HashMap<>();
  private final DatumReader<T> ofLaterRelease;

  private WireFormat(T example) {
    schema = example.getSchema();

    SpecificData model = SpecificData.getForClass(example.getClass());
    encoder = new BinaryMessageEncoder<>(model, schema);
    for (Schema earlier : EarlierSchemas.of(schema)) {
      byFingerprint.put(
          SchemaNormalization.parsingFingerprint64(earlier),
          new SpecificDatumReader<>(earlier, schema, model));
    }
    byFingerprint.put(
        SchemaNormalization.parsingFingerprint64(schema),
        new SpecificDatumReader<>(schema, schema, model));
    ofLaterRelease = new SpecificDatumReader<>(LaterSchema.of(schema), schema, model);
  }

  /**
   * Lets Avro instantiate the records of this package, which it refuses to do unasked, with a
   * SecurityException. Call it once before you read them with Avro's own readers or a registry's
   * deserializer, or copy them with {@code newBuilder}. Any other use of this class does the same.
   */
  public static void trustClasses() {
    // Initialising this class has done it, once.
  }

  /** Returns the schema that this release writes and reads into. */
  public Schema schema() {
    return schema;
  }

  /**
   * Returns the marker, the schema's fingerprint and the record's binary form. The numbers are not
   * checked: the monitor sends a pose that it cannot use to the rejected topic.
   *
   * @throws NullPointerException if a field that must have a value is null
   */
  public byte[] encode(T value) {
    try {
      ByteBuffer encoded = encoder.encode(value);
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a record that this release or an earlier one wrote.
   *
   * <p>It reads a later release's events, statuses and rejections too, since releases only append
   * to a schema: new fields are skipped, and a new enum symbol is {@code UNKNOWN}. A pose with an
   * unknown fingerprint is refused, because producers may write poses with schemas of their own.
   *
   * @throws AvroRuntimeException if the bytes are not such a record
   */
  public T decode(byte[] bytes) {
    requireNonNull(bytes, "the bytes are null, as they are in a Kafka tombstone");
    ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.length < HEADER_LENGTH || header.getShort() != MARKER) {
      throw new AvroRuntimeException("the bytes are not single-object Avro" + advice(bytes));
    }
    long writer = header.getLong();
    boolean ours = byFingerprint.containsKey(writer);
    if (!ours) {
      refuseOtherKinds(writer);
    }
    try {
      BinaryDecoder in =
          DecoderFactory.get()
              .binaryDecoder(bytes, HEADER_LENGTH, bytes.length - HEADER_LENGTH, null);
      T record = byFingerprint.getOrDefault(writer, ofLaterRelease).read(null, in);
      if (!ours || in.isEnd()) {
        return record;
      }
    } catch (IOException | RuntimeException e) {
      // Avro meets damaged bytes with exceptions of many kinds.
      throw new AvroRuntimeException(
          ours ? "the record is cut short or damaged" : unknown(writer), e);
    }
    throw new AvroRuntimeException("more bytes follow the record's last field");
  }

  private void refuseOtherKinds(long writer) {
    for (WireFormat<?> other : List.of(POSES, EVENTS, STATUS, REJECTIONS)) {
      if (other.byFingerprint.containsKey(writer)) {
        throw new AvroRuntimeException(
            "the record's type is " + other.schema.getName() + ", not " + schema.getName());
      }
    }
    if (this == POSES) {
      throw new AvroRuntimeException(unknown(writer));
    }
  }

  private static String unknown(long writer) {
    return "the record has an unknown schema, with the fingerprint %016x".formatted(writer);
  }

  private static String advice(byte[] bytes) {
    if (bytes.length == 0) {
      return ": there are none";
    }
    return switch (bytes[0]) {
      case '{' -> ": they look like JSON, which needs a JSON parser";
      case 0 ->
          ": they look like Confluent framing, which needs the schema registry's deserializer";
      default -> ", which starts with C3 01 and a fingerprint of 8 bytes";
    };
  }
}
