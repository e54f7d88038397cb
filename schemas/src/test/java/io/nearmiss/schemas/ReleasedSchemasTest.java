package io.nearmiss.schemas;

import static org.apache.avro.SchemaCompatibility.checkReaderWriterCompatibility;
import static org.apache.avro.SchemaNormalization.toParsingForm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.avro.Schema;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.specific.SpecificData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the schemas to their released copies, which are never edited. A release that changes a
 * schema stores all four in a new folder beside the others.
 */
class ReleasedSchemasTest {
  private static final File RELEASES = new File("src/main/resources/io/nearmiss/schemas/released");

  static List<Arguments> releases() throws IOException {
    List<Arguments> releases = new ArrayList<>();
    for (File release : RELEASES.listFiles()) {
      for (WireFormat<?> format : Records.FORMATS) {
        releases.add(
            arguments(
                named(format.schema().getName(), format),
                named(release.getName(), stored(release, format))));
      }
    }
    return releases;
  }

  @ParameterizedTest
  @MethodSource("releases")
  void isCompatibleBothWays(WireFormat<?> format, Schema released) {
    assertReads(format.schema(), released);
    assertReads(released, format.schema());
  }

  /** Avro allows more, but a released WireFormat reads later records without their schema. */
  @ParameterizedTest
  @MethodSource("releases")
  void hasOnlyAppendedFieldsAndSymbols(WireFormat<?> format, Schema released) {
    Schema now = format.schema();
    assertThat(now.getFullName()).isEqualTo(released.getFullName());
    assertThat(names(now)).startsWith(names(released).toArray(String[]::new));
    for (Schema.Field field : released.getFields()) {
      Schema.Field same = now.getField(field.name());
      assertThat(same.defaultVal()).as("default of " + field.name()).isEqualTo(field.defaultVal());
      assertSameButForNewSymbols(field.name(), same.schema(), field.schema());
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void readsWhatTheReleaseWroteAsAvroDoes(WireFormat<?> format, Schema released)
      throws IOException {
    BinaryMessageDecoder<?> avro =
        new BinaryMessageDecoder<>(SpecificData.getForSchema(format.schema()), format.schema());
    avro.addSchema(released);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 300; i++) {
      byte[] bytes = Records.encode(Records.random(released, random));
      assertThat(format.decode(bytes)).isEqualTo(avro.decode(bytes));
    }
  }

  @Test
  void everyCurrentSchemaIsStored() throws IOException {
    for (WireFormat<?> format : Records.FORMATS) {
      List<String> stored = new ArrayList<>();
      for (File release : RELEASES.listFiles()) {
        stored.add(toParsingForm(stored(release, format)));
      }
      assertThat(stored).as("the copies in " + RELEASES).contains(toParsingForm(format.schema()));
    }
  }

  private static void assertReads(Schema reader, Schema writer) {
    assertThat(checkReaderWriterCompatibility(reader, writer).getResult().getIncompatibilities())
        .isEmpty();
  }

  private static void assertSameButForNewSymbols(String field, Schema now, Schema released) {
    assertThat(now.getFullName()).as(field).isEqualTo(released.getFullName());
    switch (released.getType()) {
      case ENUM -> {
        assertThat(now.getEnumDefault()).as(field).isEqualTo("UNKNOWN");
        assertThat(now.getEnumSymbols())
            .as(field)
            .startsWith(released.getEnumSymbols().toArray(String[]::new));
      }
      case UNION -> {
        assertThat(now.getTypes()).as(field).hasSameSizeAs(released.getTypes());
        for (int i = 0; i < released.getTypes().size(); i++) {
          assertSameButForNewSymbols(field, now.getTypes().get(i), released.getTypes().get(i));
        }
      }
      default -> {
        assertThat(toParsingForm(now)).as(field).isEqualTo(toParsingForm(released));
        assertThat(now.getProp("logicalType")).as(field).isEqualTo(released.getProp("logicalType"));
      }
    }
  }

  private static List<String> names(Schema record) {
    return record.getFields().stream().map(Schema.Field::name).toList();
  }

  private static Schema stored(File release, WireFormat<?> format) throws IOException {
    return new Schema.Parser().parse(new File(release, format.schema().getName() + ".avsc"));
  }
}
