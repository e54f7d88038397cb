package io.nearmiss.formats.avro;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads poses that were written with an older, a newer or a producer's own schema. */
public final class ForeignPoses {
  private static final Schema OURS = Pose.getClassSchema();

  private final GenericDatumReader<GenericRecord> reader;
  private final String timeUnit;
  private @Nullable BinaryDecoder binary;
  private @Nullable GenericRecord fields;

  /** Throws {@link AvroTypeException} unless the schema has a pose's fields, under any name. */
  public ForeignPoses(Schema writer) {
    if (writer.getType() != Schema.Type.RECORD) {
      throw new AvroTypeException("the schema is not a record's");
    }
    for (Schema.Field ours : OURS.getFields()) {
      Schema.Field theirs = writer.getField(ours.name());
      if (theirs == null && !ours.hasDefaultValue()) {
        throw new AvroTypeException("the schema has no field '" + ours.name() + "'");
      }
      if (theirs != null && !isReadable(ours.schema(), withoutNull(theirs.schema()))) {
        throw new AvroTypeException(
            "the schema's '" + ours.name() + "' is not a " + ours.schema().getType().getName());
      }
    }
    // Avro would resolve any kind of timestamp as a bare long, a thousand times off.
    String unit = withoutNull(writer.getField("time").schema()).getProp("logicalType");
    timeUnit = unit == null ? "micros" : unit;
    reader = new GenericDatumReader<>(writer, writer, new GenericData());
  }

  /** Throws {@link AvroRuntimeException} unless a pose fills {@code value} from {@code start}. */
  public ReceivedPose decode(byte[] value, int start, RecordSource source) {
    try {
      binary = DecoderFactory.get().binaryDecoder(value, start, value.length - start, binary);
      GenericRecord read = reader.read(fields, binary);
      fields = read;
      if (!binary.isEnd()) {
        throw new AvroRuntimeException("more bytes follow its last field");
      }
      return new ReceivedPose(
          micros(((Number) get(read, "time")).longValue()),
          get(read, "body").toString(),
          number(read, "x"),
          number(read, "y"),
          number(read, "z"),
          number(read, "qx"),
          number(read, "qy"),
          number(read, "qz"),
          number(read, "qw"),
          get(read, "site").toString(),
          get(read, "model").toString(),
          get(read, "group").toString(),
          source);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // Avro meets damaged bytes with exceptions of many kinds, and recurses as deep as they say.
      throw new AvroRuntimeException(Framing.firstLine(e), e);
    }
  }

  private long micros(long time) {
    if (timeUnit.endsWith("millis")) {
      return Math.multiplyExact(time, 1_000L);
    }
    return timeUnit.endsWith("nanos") ? Math.floorDiv(Math.addExact(time, 500), 1_000L) : time;
  }

  private static double number(GenericRecord read, String name) {
    return ((Number) get(read, name)).doubleValue();
  }

  private static Object get(GenericRecord read, String name) {
    Object value = read.hasField(name) ? read.get(name) : null;
    if (value != null) {
      return value;
    }
    Schema.Field ours = OURS.getField(name);
    if (!ours.hasDefaultValue()) {
      throw new AvroRuntimeException("its '" + name + "' is null");
    }
    return GenericData.get().getDefaultValue(ours);
  }

  private static boolean isReadable(Schema ours, Schema theirs) {
    return theirs.getType() != Schema.Type.BYTES
        && SchemaCompatibility.checkReaderWriterCompatibility(ours, theirs).getType()
            == SchemaCompatibilityType.COMPATIBLE;
  }

  private static Schema withoutNull(Schema type) {
    if (!type.isUnion()) {
      return type;
    }
    List<Schema> branches = type.getTypes().stream().filter(each -> !each.isNullable()).toList();
    return branches.size() == 1 ? branches.get(0) : type;
  }
}
