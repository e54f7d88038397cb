package io.nearmiss.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.message.MissingSchemaException;
import org.junit.jupiter.api.Test;

class WireFormatTest {
  private static final Pose POSE =
      new Pose(Instant.ofEpochSecond(0, 1_000), "a", 2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, "", "", "");

  @Test
  void writesTheMarkerAndTheFieldsAsTheSpecificationSays() {
    String hex = HexFormat.of().formatHex(WireFormat.POSES.encode(POSE));

    assertThat(hex).startsWith("c301");
    assertThat(hex.substring(20))
        .isEqualTo(
            "02" + "0261" + "0000000000000040" + "0".repeat(80) + "000000000000f03f" + "000000");
  }

  /** Readers know a schema by its fingerprint: a change here needs the old schema kept readable. */
  @Test
  void theReleasedSchemasStayAsTheyAre() {
    assertThat(
            Stream.of(WireFormat.POSES, WireFormat.EVENTS, WireFormat.STATUS, WireFormat.REJECTIONS)
                .map(format -> SchemaNormalization.parsingFingerprint64(format.schema()))
                .map(HexFormat.of()::toHexDigits))
        .containsExactly(
            "30e55c7d908c7f2f", "5349aeba55f7bd3e", "977c9cff783a54b9", "ca724e47820c15ba");
  }

  @Test
  void readsWhatItWroteAndRefusesAnyPartOfIt() {
    byte[] whole = WireFormat.POSES.encode(POSE);

    assertThat(WireFormat.POSES.decode(whole)).isEqualTo(POSE);
    for (int length = 0; length < whole.length; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> WireFormat.POSES.decode(part))
          .isInstanceOf(AvroRuntimeException.class);
    }
  }

  @Test
  void readsANewerSchemaOnceItIsAccepted() throws IOException {
    Schema type = SchemaBuilder.enumeration("StatusType").symbols("UNKNOWN", "CHARGING");
    Schema newer =
        SchemaBuilder.record("Status")
            .namespace("io.nearmiss.schemas")
            .fields()
            .name("type")
            .type(type)
            .noDefault()
            .requiredLong("time")
            .requiredInt("volts")
            .endRecord();
    GenericRecord status =
        new GenericRecordBuilder(newer)
            .set("type", new GenericData.EnumSymbol(type, "CHARGING"))
            .set("time", 1_000_000L)
            .set("volts", 48)
            .build();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new BinaryMessageEncoder<GenericRecord>(new GenericData(), newer).encode(status, bytes);

    assertThatThrownBy(() -> WireFormat.STATUS.decode(bytes.toByteArray()))
        .isInstanceOf(MissingSchemaException.class);
    WireFormat.STATUS.addWriterSchema(newer);
    Status read = WireFormat.STATUS.decode(bytes.toByteArray());
    assertThat(read.getType()).isEqualTo(StatusType.UNKNOWN);
    assertThat(read.getTime()).isEqualTo(Instant.ofEpochSecond(1));
  }
}
