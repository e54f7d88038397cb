package io.nearmiss.schemas;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageEncoder;

/** Records of any schema, made and written without the generated classes. */
final class Records {
  static final List<WireFormat<?>> FORMATS =
      List.of(WireFormat.POSES, WireFormat.EVENTS, WireFormat.STATUS, WireFormat.REJECTIONS);

  private Records() {}

  static GenericRecord random(Schema schema, SplittableRandom random) {
    GenericRecord record = new GenericData.Record(schema);
    schema.getFields().forEach(field -> record.put(field.pos(), value(field.schema(), random)));
    return record;
  }

  static byte[] encode(GenericRecord record) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new BinaryMessageEncoder<GenericRecord>(new GenericData(), record.getSchema())
          .encode(record, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Object value(Schema type, SplittableRandom random) {
    return switch (type.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case INT -> random.nextInt() >> random.nextInt(32);
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DOUBLE -> random.nextGaussian();
      case STRING -> "é🤖a".repeat(random.nextInt(12));
      case BYTES -> ByteBuffer.wrap(new byte[] {(byte) random.nextInt(), -1});
      case ENUM -> new GenericData.EnumSymbol(type, anyOf(type.getEnumSymbols(), random));
      case UNION -> value(anyOf(type.getTypes(), random), random);
      case RECORD -> random(type, random);
      default -> throw new IllegalArgumentException("no sample of " + type);
    };
  }

  private static <T> T anyOf(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
