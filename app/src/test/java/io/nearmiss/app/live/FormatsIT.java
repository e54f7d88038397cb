package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsIT {
  private static final String MINIMAL_SCHEMA =
      """
      {"type": "record", "name": "Fix", "fields": [{"name": "body", "type": "string"},
       {"name": "time", "type": "long"}, {"name": "x", "type": "float"}, {"name": "y", "type": "float"}]}
      """;

  @TempDir private Path folder;

  @Test
  void jsonGoesInAndOutAndEveryBadRecordIsRejectedWithItsBytesAndCounted() throws IOException {
    byte[] garbage = {1, 2, 3, (byte) 0xFF};
    byte[] huge = new byte[900_000];
    byte[] unknownSchema = WireFormat.POSES.encode(Couples.loner("x", Shift.START));
    unknownSchema[4]++;
    byte[] longId = json("{\"time\":1,\"x\":0,\"y\":0,\"body\":\"%s\"}", "\\u0001".repeat(80_000));
    byte[] notFinite = WireFormat.POSES.encode(Couples.pose("x", Shift.START, Double.NaN, 0));
    List<byte[]> bad = Arrays.asList(garbage, null, huge, unknownSchema, longId, notFinite);

    try (TestTopics topics = new TestTopics();
        Command run =
            Command.start(
                topics.arguments(
                    "run", "--state", folder, "--event-format", "json", "--metrics-port", 0))) {
      List<byte[]> values = new ArrayList<>(bad);
      for (int second = 0; second < 2; second++) {
        values.add(
            json("{\"time\":%d,\"body\":\"person\",\"x\":0,\"y\":0,\"site\":\"hall\"}", second));
        values.add(
            json(
                """
                {"timestamp":"1970-01-01T00:00:0%d.00Z","manufacturer":"acme","serialNumber":"7",
                 "agvPosition":{"x":%d,"y":0,"theta":0,"mapId":"hall","positionInitialized":true}}""",
                second, 2 - second));
      }
      topics.send(values.stream().map(value -> keyed(topics, value)).toList());

      topics.awaitEvents(1);
      JsonNode event =
          new ObjectMapper()
              .readTree(topics.records(topics.kafka().topics().events()).get(0).value());
      assertThat(event.path("type").asText()).isEqualTo("NEAR_MISS");
      assertThat(event.path("time").asDouble()).isBetween(0.899, 0.901);

      List<Rejection> rejections = awaitThat(topics::rejections, all -> all.size() >= bad.size());
      assertThat(rejections)
          .extracting(
              Rejection::getPosition,
              Rejection::getReason,
              Rejection::getValue,
              Rejection::getTruncated)
          .containsExactly(
              tuple(0L, RejectionReason.UNDECODABLE, ByteBuffer.wrap(garbage), false),
              tuple(1L, RejectionReason.TOMBSTONE, null, false),
              tuple(
                  2L,
                  RejectionReason.TOO_LARGE,
                  ByteBuffer.allocate(PoseParser.MAX_RECORD_BYTES),
                  true),
              tuple(3L, RejectionReason.UNKNOWN_SCHEMA, ByteBuffer.wrap(unknownSchema), false),
              tuple(4L, RejectionReason.BAD_ID, ByteBuffer.wrap(longId), false),
              tuple(5L, RejectionReason.NOT_FINITE, ByteBuffer.wrap(notFinite), false));
      assertThat(topics.records(topics.kafka().topics().rejected()))
          .allSatisfy(each -> assertThat(each.key()).asString(UTF_8).isEqualTo("key"));

      Metrics metrics = Metrics.of(run.awaitSaying("Watching").err());
      assertThat(metrics.sum("posesUsed")).isEqualTo(4);
      assertThat(metrics.sum("reason_posesRejected")).isEqualTo(bad.size());
      assertThat(metrics.sum("reason_posesRejected", "\"TOMBSTONE\"")).isEqualTo(1);
      assertThat(metrics.sum("type_events", "\"NEAR_MISS\"")).isEqualTo(1);
      assertThat(metrics.sum("bodiesWatched")).isEqualTo(2);
      assertThat(metrics.sum("bodiesLost")).isZero();
      assertThat(metrics.sum("openEncounters")).isEqualTo(1);
      assertThat(metrics.sum("candidatePairs")).isPositive();
      assertThat(metrics.sum("alertLatencyMillis", "0.99")).isPositive();
      awaitThat(() -> metrics.sum("watermarkLagMillis"), lag -> lag > 0);
      awaitThat(() -> metrics.sum("stalled"), stalled -> stalled == 1);
    }
  }

  @Test
  void aRegistryFramesTheOutputsResolvesTheInputsAndItsOutageCostsNoPose() throws IOException {
    Path config =
        Files.writeString(folder.resolve("client.properties"), RegistryStandIn.CREDENTIALS);
    try (RegistryStandIn registry = new RegistryStandIn();
        TestTopics topics =
            new TestTopics(
                SuiteKafka.bootstrap(),
                "--schema-registry",
                registry.url(),
                "--kafka-config",
                "" + config);
        EmbeddedMonitor monitor =
            EmbeddedMonitor.start(topics.settings(), folder.resolve("state"))) {
      topics.publish(Couples.of(0, 0, 10));
      assertThat(topics.awaitEvents(2))
          .extracting(Event::getType)
          .containsExactly(EventType.NEAR_MISS, EventType.ENDED);
      String events = topics.kafka().topics().events();
      assertThat(registry.subjects).contains(events + "-value", topics.poseTopic() + "-value");
      assertThat(topics.records(events).get(0).value())
          .startsWith(confluent(registry.add(Event.getClassSchema().toString()), new byte[0]));
      assertThat(topics.records(topics.poseTopic()).get(0).value())
          .startsWith(confluent(registry.add(Pose.getClassSchema().toString()), new byte[0]));

      int id = registry.add(MINIMAL_SCHEMA);
      ProducerRecord<byte[], byte[]> byGuid = keyed(topics, minimal('g'));
      byGuid
          .headers()
          .add(
              "__value_schema_id",
              ByteBuffer.allocate(17).put((byte) 1).putLong(0).putLong(id).array());
      registry.failing = true;
      topics.send(
          List.of(
              keyed(topics, confluent(id, minimal('i'))),
              byGuid,
              keyed(topics, confluent(RegistryStandIn.FORBIDDEN_ID, minimal('f'))),
              keyed(topics, confluent(999, minimal('u')))));
      assertThat(awaitThat(monitor::trouble, Optional::isPresent).orElseThrow())
          .contains("schema registry", "the store is down");
      registry.failing = false;

      awaitThat(
          () -> topics.statuses().stream().map(Status::getBody).toList(),
          bodies -> bodies.containsAll(List.of("i", "g")));
      assertThat(awaitThat(topics::rejections, all -> all.size() >= 2))
          .extracting(Rejection::getDetail)
          .containsOnly(
              "its schema 999 is not in the registry",
              "its schema 403 may not be read from the registry by this user (HTTP 403)");

      Command anonymous =
          Command.start(
              "events", "--kafka", SuiteKafka.bootstrap(), "--schema-registry", registry.url());
      assertThat(anonymous.status()).isEqualTo(2);
      assertThat(anonymous.err()).contains("HTTP 401", "basic.auth.user.info");
    }
  }

  /** A pose in {@link #MINIMAL_SCHEMA}, ten seconds after the start. */
  private static byte[] minimal(char body) {
    ByteBuffer binary = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    binary.put((byte) 2).put((byte) body);
    long zigzag = 2 * Shift.START.plusSeconds(10).toEpochMilli() * 1_000;
    for (; zigzag > 0x7F; zigzag >>= 7) {
      binary.put((byte) (zigzag | 0x80));
    }
    binary.put((byte) zigzag).putFloat(10f * body).putFloat(0);
    return Arrays.copyOf(binary.array(), binary.position());
  }

  private static byte[] confluent(int id, byte[] binary) {
    return ByteBuffer.allocate(5 + binary.length).put((byte) 0).putInt(id).put(binary).array();
  }

  private static ProducerRecord<byte[], byte[]> keyed(TestTopics topics, byte[] value) {
    return new ProducerRecord<>(topics.poseTopic(), "key".getBytes(UTF_8), value);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotation is not a dependency.
  private static byte[] json(String pattern, Object... values) {
    return pattern.formatted(values).getBytes(UTF_8);
  }
}
