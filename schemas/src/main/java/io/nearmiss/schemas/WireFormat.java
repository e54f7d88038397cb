package io.nearmiss.schemas;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.message.MissingSchemaException;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * Avro's single-object encoding of one kind of record: the default value format of the nearmiss
 * topics. Safe to share between threads.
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

  private final Schema schema;
  private final BinaryMessageEncoder<T> encoder;
  private final BinaryMessageDecoder<T> decoder;

  private WireFormat(T example) {
    schema = example.getSchema();
    SpecificData model = SpecificData.getForClass(example.getClass());
    encoder = new BinaryMessageEncoder<>(model, schema);
    decoder = new BinaryMessageDecoder<>(model, schema);
  }

  /**
   * Lets Avro instantiate the records of this package, which it refuses to do unasked. Call it
   * before reading them with Avro's own readers; {@link #decode} needs no such call.
   */
  public static void trustClasses() {
    // Initialising this class has done it, once.
  }

  /** Returns the schema that this version writes and reads into. */
  public Schema schema() {
    return schema;
  }

  /** Returns the marker, the schema's fingerprint and the record's binary form. */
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
   * Reads a record written with this version's schema, or with one given to {@link
   * #addWriterSchema}.
   *
   * @throws MissingSchemaException if it was written with another schema
   * @throws AvroRuntimeException if the bytes are not such a record
   */
  public T decode(byte[] bytes) {
    try {
      return decoder.decode(bytes);
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new AvroRuntimeException("not a whole " + schema.getName() + " record", e);
    }
  }

  /** From now on also reads records written with an older or newer, compatible schema. */
  public void addWriterSchema(Schema writer) {
    decoder.addSchema(writer);
  }
}
