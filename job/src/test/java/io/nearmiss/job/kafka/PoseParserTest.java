package io.nearmiss.job.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.formats.avro.PoseBinary;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class PoseParserTest {
  private static final Schema OLDER =
      SchemaBuilder.record("Pose")
          .fields()
          .requiredString("body")
          .requiredFloat("y")
          .requiredDouble("x")
          .requiredLong("time")
          .endRecord();

  private static final Schema NEWER =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Telemetry", "namespace": "com.example", "fields": [
                {"name": "time", "type": {"type": "long", "logicalType": "timestamp-millis"}},
                {"name": "faults", "type": {"type": "array", "items": "string"}},
                {"name": "body", "type": "string"},
                {"name": "x", "type": "double"},
                {"name": "y", "type": ["null", "double"]},
                {"name": "site", "type": ["null", "string"]}]}
              """);

  private final PoseParser parser =
      new PoseParser(
          new KafkaConnection(Map.of(), new Topics("", List.of()), null, List.of(OLDER, NEWER)),
          new JsonPoseOptions().decoder(null));

  @Test
  void theHandWrittenFormIsAvrosByteForByte() {
    Random random = new Random(1);
    PoseBinary binary = new PoseBinary();
    Framing framing = Framing.singleObject(Pose.getClassSchema());
    for (int i = 0; i < 2_000; i++) {
      Pose pose = randomPose(random);
      byte[] avros = WireFormat.POSES.encode(pose);
      ReceivedPose received = ReceivedPose.of(pose, RecordSource.inFile("", 0));

      assertThat(binary.encode(framing, received, pose.getBody().getBytes(UTF_8))).isEqualTo(avros);
      assertThat(poseIn(avros)).isEqualTo(pose);
    }
  }

  @Test
  void readsAnOlderSchemaWithDefaultsForWhatItLacks() throws IOException {
    GenericRecord older =
        new GenericRecordBuilder(OLDER)
            .set("body", "a")
            .set("x", 1.0)
            .set("y", 2.5f)
            .set("time", 7_000_000L)
            .build();

    assertThat(poseIn(encode(older))).isEqualTo(plain("a", 7, 1, 2.5));
  }

  @Test
  void readsANewerSchemaInItsOwnUnitOfTime() throws IOException {
    assertThat(poseIn(encode(newer(2.5)))).isEqualTo(plain("a", 7, 1, 2.5));
    assertThat(faultIn(encode(newer(null))).detail()).contains("'y' is null");
  }

  @Test
  void readsJsonOfOursAndOfVendors() {
    assertThat(poseIn("{\"time\":7,\"body\":\"a\",\"x\":1,\"y\":2.5}".getBytes(UTF_8)))
        .isEqualTo(plain("a", 7, 1, 2.5));
    String state =
        """
        {"timestamp":"1970-01-01T00:00:07.00Z","manufacturer":"m","serialNumber":"s",
         "agvPosition":{"x":1,"y":2.5,"theta":0,"mapId":"floor","positionInitialized":%s}}""";
    assertThat(poseIn(state.formatted(true).getBytes(UTF_8)).getSite()).isEqualTo("floor");
    assertThat(faultIn(state.formatted(false).getBytes(UTF_8)).reason())
        .isEqualTo(RejectionReason.NOT_LOCALISED);
  }

  @Test
  void saysWhyARecordGivesNoPose() {
    byte[] good = WireFormat.POSES.encode(plain("a", 7, 1, 2));
    byte[] otherSchema = good.clone();
    otherSchema[5]++;
    byte[] notUtf8 = good.clone();
    notUtf8[15] = (byte) 0xFF;

    assertThat(faultIn(null).reason()).isEqualTo(RejectionReason.TOMBSTONE);
    assertThat(faultIn(new byte[0]).reason()).isEqualTo(RejectionReason.UNDECODABLE);
    assertThat(faultIn(new byte[PoseParser.MAX_RECORD_BYTES + 1]).reason())
        .isEqualTo(RejectionReason.TOO_LARGE);
    assertThat(faultIn(otherSchema).detail()).contains("--pose-schema");
    assertThat(faultIn(new byte[] {0, 0, 0, 0, 9, 1}).detail()).contains("9", "--schema-registry");
    assertThat(faultIn(Arrays.copyOf(good, 30)).detail()).contains("ends too soon");
    assertThat(faultIn(Arrays.copyOf(good, good.length + 2)).detail()).contains("2 more bytes");
    assertThat(faultIn(notUtf8).detail()).contains("not UTF-8");
  }

  @Test
  void aLengthOfGigabytesInAFewBytesAllocatesNothing() throws IOException {
    byte[] huge = {(byte) 0xE0, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, 0x0E};
    byte[] start = Arrays.copyOf(encode(newer(1.0)), Framing.SINGLE_OBJECT_LENGTH + 2);
    for (byte[] between : new byte[][] {{}, {0}, {2}}) {
      ByteArrayOutputStream value = new ByteArrayOutputStream();
      value.write(start);
      value.write(between);
      value.write(huge);

      assertThat(faultIn(value.toByteArray()).reason()).isEqualTo(RejectionReason.UNDECODABLE);
    }
  }

  @Test
  void damagedRecordsNeverThrow() throws IOException {
    Random random = new Random(2);
    List<byte[]> samples =
        List.of(
            WireFormat.POSES.encode(plain("a", 7, 1, 2)),
            encode(newer(1.0)),
            "{\"time\":7,\"body\":\"a\",\"x\":1,\"y\":2.5}".getBytes(UTF_8));
    int unusable = 0;
    for (int i = 0; i < 10_000; i++) {
      byte[] value = samples.get(i % samples.size()).clone();
      for (int hits = 1 + random.nextInt(4); hits > 0; hits--) {
        value[random.nextInt(value.length)] = (byte) random.nextInt();
      }
      Reading reading = parse(value);
      assertThat(reading.source().value()).isSameAs(value);
      unusable += reading instanceof Unusable ? 1 : 0;
    }
    assertThat(unusable).isBetween(3_000, 9_500);
  }

  @Test
  void refusesASchemaFileThatGivesNoPose(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("p.avsc"), OLDER.toString().replace("\"x\"", "\"u\""));
    KafkaOptions options =
        CommandLine.populateCommand(new KafkaOptions(), "--pose-schema", "" + file);

    assertThatThrownBy(options::connection)
        .hasMessageEndingWith("p.avsc: the schema has no field 'x'");
  }

  private Reading parse(byte[] value) {
    return parser.parse(new ConsumerRecord<>("poses", 0, 0, null, value));
  }

  private Pose poseIn(byte[] value) {
    return ((ReceivedPose) parse(value)).toAvro();
  }

  private Unusable faultIn(byte[] value) {
    return (Unusable) parse(value);
  }

  private static GenericRecord newer(Double y) {
    return new GenericRecordBuilder(NEWER)
        .set("time", 7_000L)
        .set("faults", List.of("low battery"))
        .set("body", "a")
        .set("x", 1.0)
        .set("y", y)
        .set("site", null)
        .build();
  }

  private static byte[] encode(GenericRecord value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new BinaryMessageEncoder<GenericRecord>(new GenericData(), value.getSchema())
        .encode(value, bytes);
    return bytes.toByteArray();
  }

  private static Pose plain(String body, long seconds, double x, double y) {
    return new Pose(
        Instant.ofEpochSecond(seconds), body, x, y, 0.0, 0.0, 0.0, 0.0, 1.0, "", "", "");
  }

  private static Pose randomPose(Random random) {
    double[] numbers = random.doubles(7, -1e3, 1e3).toArray();
    return new Pose(
        Instant.EPOCH.plus(random.nextLong() >> (2 + random.nextInt(62)), ChronoUnit.MICROS),
        randomText(random),
        numbers[0],
        numbers[1],
        numbers[2],
        numbers[3],
        numbers[4],
        numbers[5],
        numbers[6],
        randomText(random),
        randomText(random),
        randomText(random));
  }

  private static String randomText(Random random) {
    return List.of("a", "é", "倉", "🤖", "\uFFFD")
        .get(random.nextInt(5))
        .repeat(random.nextInt(3) * random.nextInt(99));
  }
}
