package io.nearmiss.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.specific.SpecificData;
import org.junit.jupiter.api.Test;

class WireFormatTest {
  private static final Pose POSE =
      Pose.newBuilder()
          .setTime(Instant.ofEpochSecond(0, 1_000))
          .setBody("a")
          .setX(2)
          .setY(0)
          .build();

  @Test
  void writesTheMarkerAndTheFieldsAsTheSpecificationSays() {
    String hex = HexFormat.of().formatHex(WireFormat.POSES.encode(POSE));

    assertThat(hex).startsWith("c301");
    assertThat(hex.substring(20))
        .isEqualTo(
            "02" + "0261" + "0000000000000040" + "0".repeat(80) + "000000000000f03f" + "000000");
  }

  @Test
  void readsWhatItWroteAndRefusesAnyPartOfItOrMore() {
    byte[] whole = WireFormat.POSES.encode(POSE);

    assertThat(WireFormat.POSES.decode(whole)).isEqualTo(POSE);
    for (int length = 0; length < whole.length; length++) {
      assertRefused(
          WireFormat.POSES,
          Arrays.copyOf(whole, length),
          length < 10 ? "not single-object Avro" : "is cut short");
    }
    assertRefused(WireFormat.POSES, Arrays.copyOf(whole, whole.length + 1), "more bytes follow");
  }

  @Test
  void saysWhatTheWrongBytesAre() {
    assertRefused(WireFormat.EVENTS, "{\"type\": \"ENDED\"}".getBytes(UTF_8), "look like JSON");
    assertRefused(WireFormat.EVENTS, new byte[] {0, 0, 0, 0, 1, 2}, "Confluent framing");
    assertRefused(WireFormat.EVENTS, WireFormat.POSES.encode(POSE), "type is Pose, not Event");
    assertThatNullPointerException()
        .isThrownBy(() -> WireFormat.EVENTS.decode(null))
        .withMessageContaining("tombstone");
  }

  @Test
  void refusesATextThatIsDamaged() {
    String upToBody = HexFormat.of().formatHex(WireFormat.POSES.encode(POSE), 0, 11);
    String twoGigabytes = "e0ffffff0f";

    assertRefused(WireFormat.POSES, HexFormat.of().parseHex(upToBody + twoGigabytes), "cut short");
    assertRefused(WireFormat.POSES, HexFormat.of().parseHex(upToBody + "01"), "damaged");
  }

  @Test
  void failsInOnlyOneWayWhicheverByteIsWrong() {
    SplittableRandom random = new SplittableRandom(2);
    for (WireFormat<?> format : Records.FORMATS) {
      int refused = 0;
      for (int i = 0; i < 3000; i++) {
        byte[] bytes = Records.encode(Records.random(format.schema(), random));
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        try {
          format.decode(bytes);
        } catch (AvroRuntimeException e) {
          refused++;
        }
      }
      // A wrong byte in a number is just another number.
      assertThat(refused).isBetween(100, 2900);
    }
  }

  @Test
  void readsALaterReleasesOutputsAsAvroWouldWithTheirSchema() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    for (WireFormat<?> format :
        List.of(WireFormat.EVENTS, WireFormat.STATUS, WireFormat.REJECTIONS)) {
      Schema later = grown(format.schema());
      BinaryMessageDecoder<?> avro =
          new BinaryMessageDecoder<>(SpecificData.getForSchema(format.schema()), format.schema());
      avro.addSchema(later);
      int withNewSymbol = 0;
      for (int i = 0; i < 300; i++) {
        GenericRecord record = Records.random(later, random);
        byte[] bytes = Records.encode(record);
        withNewSymbol += record.toString().contains("CHARGING") ? 1 : 0;
        assertThat(format.decode(bytes)).isEqualTo(avro.decode(bytes));
      }
      assertThat(withNewSymbol).isPositive();
    }
  }

  @Test
  void refusesOtherUnknownSchemas() {
    SplittableRandom random = new SplittableRandom(4);
    Schema foreign =
        SchemaBuilder.record("Battery")
            .fields()
            .requiredString("id")
            .requiredDouble("volts")
            .endRecord();
    for (WireFormat<?> format : Records.FORMATS) {
      for (WireFormat<?> other : Records.FORMATS) {
        Schema writer = other == format ? foreign : grown(other.schema());
        for (int i = 0; i < 100; i++) {
          assertRefused(format, Records.encode(Records.random(writer, random)), "unknown schema");
        }
      }
    }
    byte[] grownPose = Records.encode(Records.random(grown(Pose.getClassSchema()), random));
    assertRefused(WireFormat.POSES, grownPose, "unknown schema");
  }

  /** The schema with one more field, and one more symbol in each enum. */
  private static Schema grown(Schema schema) {
    String json = schema.toString().replaceAll("(\"symbols\":\\[[^]]*)", "$1,\"CHARGING\"");
    String field = ",{\"name\":\"volts\",\"type\":\"int\",\"default\":0}";
    return new Schema.Parser().parse(json.replaceFirst("]}$", field + "]}"));
  }

  private static void assertRefused(WireFormat<?> format, byte[] bytes, String words) {
    assertThatThrownBy(() -> format.decode(bytes))
        .isInstanceOf(AvroRuntimeException.class)
        .hasMessageContaining(words);
  }
}
