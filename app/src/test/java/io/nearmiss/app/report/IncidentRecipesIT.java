package io.nearmiss.app.report;

import static io.nearmiss.app.report.Examples.section;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.cli.Main;
import io.nearmiss.app.docs.Recipe;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.app.output.EventFiles;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipFile;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The recipes of docs/incidents.md. The topics hold the warehouse example, which starts at 08:00
 * UTC on a Monday, and a second collision that afternoon. The forklifts' clocks are 4 s slow.
 */
class IncidentRecipesIT {
  private static final Instant START = Instant.parse("2026-01-05T08:00:00Z");

  @TempDir static Path folder;
  private static TestTopics topics;
  private static Event collision;

  @BeforeAll
  static void fillTheTopics() throws IOException {
    Path example =
        Files.write(
            folder.resolve("warehouse.csv"),
            Files.readAllLines(Recipe.ROOT.resolve("examples/warehouse.csv")).stream()
                .map(row -> row.contains(",forklift-") ? fourSecondsEarlier(row) : row)
                .toList());
    Files.writeString(
        folder.resolve("scene.yaml"),
        Files.readString(Recipe.ROOT.resolve("examples/warehouse.yaml"))
            + "\norigin: {lat: 0, lon: 0}\nclock_offsets: {forklift-*: 4s}\n");
    topics = new TestTopics();
    nearmiss("convert", example, "--out", folder.resolve("poses.avro"));
    try (var poses =
        new DataFileReader<>(
            folder.resolve("poses.avro").toFile(), new SpecificDatumReader<>(Pose.class))) {
      topics.publish(poses);
    }

    List<Event> events = replay(example);
    collision = collisionAmong(events);
    for (Event event : Examples.encounter("late-1", "late-2", 0, -0.1, 0, 0)) {
      Duration shift = Duration.between(Examples.NOON, START.plusSeconds(5 * 3600 + 1800));
      event.setTime(event.getTime().plus(shift));
      event.setStarted(null);
      event.setMinTime(null);
      event.setLat(0.0);
      event.setLon(0.0);
      events.add(event);
    }
    send(topics.kafka().topics().events(), events.stream().map(WireFormat.EVENTS::encode));
    send(topics.kafka().topics().status(), statuses().map(WireFormat.STATUS::encode));
  }

  @AfterAll
  static void close() {
    topics.close();
  }

  @Test
  void aShiftIsReportedInLocalTimeWithItsOutages() throws IOException {
    String said = run("Report on a shift");

    // 13:30 UTC is after 14:00 in Berlin.
    assertThat(said).contains("4 encounters", "For 6\u00a0h 59\u00a0min of the period");
    String page = Files.readString(folder.resolve("shift.html"));
    assertThat(section(page, "worst")).contains("amr-01 and forklift-01", "09:00:05");
    assertThat(section(page, "warnings")).contains("Of 3 warnings, 1 came true");
    assertThat(section(page, "unwatched")).contains("10:00:00.00 to 14:00:00.00 4 h");
  }

  @Test
  void storedRecordsGiveTheirCoverage() throws IOException {
    assertThat(run("Keep the records for later"))
        .contains("4 encounters. Unwatched: 50% (of the time of 2 bodies)");
    assertThat(section(Files.readString(folder.resolve("hour.html")), "unwatched"))
        .contains("alerting throughout", "tag-9 1 h lost");
  }

  @Test
  void anExcerptReplaysToTheSameCollision() throws IOException {
    run("Send a vendor the 20 seconds");

    Path poses = folder.resolve("poses.csv");
    try (ZipFile zip = new ZipFile(folder.resolve("incident.zip").toFile())) {
      Files.copy(zip.getInputStream(zip.getEntry("poses.csv")), poses);
      assertThat(
              new String(zip.getInputStream(zip.getEntry("encounter.html")).readAllBytes(), UTF_8))
          .contains("08:00:05.28", "<polyline class='distance'");
    }
    assertThat(Files.readAllLines(poses).stream().map(row -> row.split(",", -1)[1]))
        .containsOnly("body", "amr-01", "forklift-01");
    assertThat(collisionAmong(replay(poses))).isEqualTo(collision);
  }

  @Test
  void geoJsonHasAPointWhereEachEncounterWasClosest() throws IOException {
    run("Put the encounters on a map");

    JsonNode features =
        new ObjectMapper().readTree(folder.resolve("week.geojson").toFile()).get("features");
    assertThat(features).hasSize(5);
    JsonNode point =
        StreamSupport.stream(features.spliterator(), false)
            .filter(each -> each.get("id").asText().equals(collision.getEncounter()))
            .findFirst()
            .orElseThrow();
    assertThat(point.at("/properties/outcome").asText()).isEqualTo("collision");
    // At the equator a degree is 111,319 m to the east and 110,574 m to the north.
    assertThat(point.at("/geometry/coordinates/0").asDouble() * 111_319)
        .isCloseTo(collision.getPointA().getX(), within(1.0));
    assertThat(point.at("/geometry/coordinates/1").asDouble() * 110_574)
        .isCloseTo(collision.getPointA().getY(), within(1.0));
  }

  /** The monitor runs for the hour from the start, and has lost tag-9 since the day before. */
  private static Stream<Status> statuses() {
    Instant sunday = START.minusSeconds(86_400);
    return Stream.concat(
        Stream.of(
            status(StatusType.FOUND, sunday).setBody("amr-01").build(),
            status(StatusType.FOUND, sunday).setBody("tag-9").build(),
            status(StatusType.LOST, sunday.plusSeconds(60)).setBody("tag-9").build()),
        IntStream.rangeClosed(0, 3600)
            .mapToObj(START::plusSeconds)
            .map(time -> status(StatusType.HEARTBEAT, time).setNewestPose(time).build()));
  }

  private static String fourSecondsEarlier(String row) {
    int point = row.indexOf('.');
    return (Long.parseLong(row.substring(0, point)) - 4) + row.substring(point);
  }

  private static Status.Builder status(StatusType type, Instant time) {
    return Status.newBuilder().setType(type).setTime(time);
  }

  private static void send(String topic, Stream<byte[]> values) {
    topics.send(values.map(value -> new ProducerRecord<byte[], byte[]>(topic, value)).toList());
  }

  private static String run(String heading) throws IOException {
    return new Recipe("incidents.md", heading).run(folder, topics.arguments());
  }

  private static List<Event> replay(Path poses) {
    Path out = folder.resolve("replayed.avro");
    nearmiss("replay", poses, "--scene", folder.resolve("scene.yaml"), "--out", out);
    List<Event> events = new ArrayList<>();
    EventFiles.read(out, events::add);
    return events;
  }

  private static Event collisionAmong(List<Event> events) {
    return events.stream()
        .filter(event -> event.getType() == EventType.COLLISION)
        .findFirst()
        .orElseThrow();
  }

  private static void nearmiss(Object... arguments) {
    StringWriter said = new StringWriter();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(Main.run(new PrintWriter(said), new PrintWriter(said), words))
        .as(said::toString)
        .isZero();
  }
}
