package io.nearmiss.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.Vector;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The records as plain JSON: fields in schema order, nulls left out, times as decimal seconds,
 * vectors as {@code [x, y, z]} and bytes as base64.
 *
 * <p>The readers ignore unknown fields, read unknown types as {@code UNKNOWN}, and throw {@link
 * UnusableInputException} naming a field that is missing or of the wrong kind.
 */
public final class RecordJson {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int MICROSECOND_PLACES = 6;
  private static final double MAX_SECONDS = Long.MAX_VALUE / 1e6;

  static {
    WireFormat.trustClasses();
  }

  private RecordJson() {}

  /** Returns one line, without its end. */
  public static String write(SpecificRecord record) {
    StringWriter line = new StringWriter(512);
    try (JsonGenerator json = JSON.createGenerator(line)) {
      json.writeStartObject();
      for (Schema.Field field : record.getSchema().getFields()) {
        Object value = record.get(field.pos());
        if (value != null) {
          json.writeFieldName(field.name());
          writeValue(value, json);
        }
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line.toString();
  }

  /** Writes a time as seconds since the epoch, with six places. */
  public static String seconds(Instant time) {
    return BigDecimal.valueOf(time.getEpochSecond())
        .add(BigDecimal.valueOf(time.getNano() / 1_000, MICROSECOND_PLACES))
        .toPlainString();
  }

  public static Event readEvent(JsonNode json) {
    return read(json, new Event());
  }

  public static Status readStatus(JsonNode json) {
    return read(json, new Status());
  }

  public static Rejection readRejection(JsonNode json) {
    return read(json, new Rejection());
  }

  private static void writeValue(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Double number) {
      json.writeNumber(number);
    } else if (value instanceof Number whole) {
      json.writeNumber(whole.longValue());
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Instant time) {
      json.writeNumber(seconds(time));
    } else if (value instanceof Vector vector) {
      json.writeArray(new double[] {vector.getX(), vector.getY(), vector.getZ()}, 0, 3);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      json.writeBinary(bytes);
    } else {
      json.writeString(value.toString());
    }
  }

  private static <T extends SpecificRecord> T read(JsonNode json, T record) {
    Schema schema = record.getSchema();
    if (!json.isObject()) {
      throw new UnusableInputException("expected a JSON object with the " + fieldsOf(schema));
    }
    for (Schema.Field field : schema.getFields()) {
      JsonNode node = json.path(field.name());
      if (!node.isMissingNode() && !node.isNull()) {
        Object value = readValue(node, withoutNull(field.schema()));
        if (value == null) {
          throw new UnusableInputException(
              "'" + field.name() + "' is not " + expected(withoutNull(field.schema())));
        }
        record.put(field.pos(), value);
      } else if (field.hasDefaultValue()) {
        record.put(field.pos(), SpecificData.get().getDefaultValue(field));
      } else {
        throw new UnusableInputException(
            "'" + field.name() + "' is missing from the " + fieldsOf(schema));
      }
    }
    return record;
  }

  /** Returns null if the node is of another kind. */
  private static @Nullable Object readValue(JsonNode node, Schema type) {
    if (type.getLogicalType() != null) {
      return readTime(node);
    }
    return switch (type.getType()) {
      case STRING -> node.textValue();
      case BOOLEAN -> node.isBoolean() ? node.booleanValue() : null;
      case INT -> node.isIntegralNumber() && node.canConvertToInt() ? node.intValue() : null;
      case LONG -> node.isIntegralNumber() && node.canConvertToLong() ? node.longValue() : null;
      case DOUBLE -> readDouble(node);
      case ENUM -> node.isTextual() ? readEnum(node.textValue(), type) : null;
      case BYTES -> node.isTextual() ? readBytes(node.textValue()) : null;
      default -> readVector(node);
    };
  }

  private static @Nullable Instant readTime(JsonNode node) {
    if (!node.isNumber() || !(Math.abs(node.doubleValue()) < MAX_SECONDS)) {
      return null;
    }
    // Rounding a decimal such as 1e-999999999 would take for ever.
    BigDecimal seconds =
        Math.abs(node.doubleValue()) < 1e-9 ? BigDecimal.ZERO : node.decimalValue();
    long micros =
        seconds.setScale(MICROSECOND_PLACES, RoundingMode.HALF_UP).unscaledValue().longValue();
    return Micros.toInstant(micros);
  }

  /** JSON has no infinities and no NaN, so they travel as text. */
  private static @Nullable Double readDouble(JsonNode node) {
    if (node.isNumber()) {
      return node.doubleValue();
    }
    return switch (node.asText()) {
      case "Infinity", "-Infinity", "NaN" -> Double.valueOf(node.asText());
      default -> null;
    };
  }

  private static Object readEnum(String symbol, Schema type) {
    return SpecificData.get()
        .createEnum(type.hasEnumSymbol(symbol) ? symbol : type.getEnumDefault(), type);
  }

  private static @Nullable ByteBuffer readBytes(String base64) {
    try {
      return ByteBuffer.wrap(Base64.getDecoder().decode(base64));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static @Nullable Vector readVector(JsonNode node) {
    if (!node.isArray() || node.size() != 3) {
      return null;
    }
    Double x = readDouble(node.get(0));
    Double y = readDouble(node.get(1));
    Double z = readDouble(node.get(2));
    return x == null || y == null || z == null ? null : new Vector(x, y, z);
  }

  private static Schema withoutNull(Schema type) {
    return type.isUnion() ? type.getTypes().get(1) : type;
  }

  private static String expected(Schema type) {
    if (type.getLogicalType() != null) {
      return "a time in seconds";
    }
    return switch (type.getType()) {
      case STRING, ENUM -> "text";
      case BOOLEAN -> "true or false";
      case INT, LONG -> "a whole number";
      case DOUBLE -> "a number";
      case BYTES -> "base64";
      default -> "three numbers, [x, y, z]";
    };
  }

  private static String fieldsOf(Schema schema) {
    return "fields of one " + schema.getName();
  }
}
