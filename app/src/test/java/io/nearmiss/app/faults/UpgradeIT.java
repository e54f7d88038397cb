package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.live.Command;
import io.nearmiss.app.live.Shift;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.output.EventFiles;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.avro.specific.SpecificRecord;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 1.0.0 itself hands over to this code. CONTRIBUTING.md has the command. */
@Tag("slow")
@EnabledIfSystemProperty(
    named = EarlierRelease.PROPERTY,
    matches = ".+",
    disabledReason = "it needs -Dnearmiss.earlier, the folder that .ci/earlier-release prints")
class UpgradeIT {
  private final EarlierRelease earlier = EarlierRelease.given();
  @TempDir private Path folder;

  @Test
  void itsSavepointResumesHereAndACopyOfItLeadsBack() throws Exception {
    Path state = folder.resolve("state");
    Path copy = folder.resolve("copy");
    try (Drill drill = new Drill(folder, new TestTopics())) {
      try (Jvm old = earlier.start(folder, "run", drill.options("--state=" + state))) {
        old.awaitOutput("Watching");
        drill.begin();
        old.stop();
      }
      FileUtils.copy(flinkPath(state), flinkPath(copy), false);
      int beforeUpgrade = drill.events().size();

      Undisturbed replay = resumeHere(drill, state, "savepoint-");
      List<Event> events = drill.events();
      assertThat(events).doesNotHaveDuplicates();

      List<Path> saved = savedIn(state);
      try (Jvm old = earlier.start(folder, "run", drill.options("--state=" + state))) {
        assertThat(old.awaitExit()).isNotZero();
        assertThat(old.output()).contains("could not resume from");
      }
      assertThat(savedIn(state)).as("the refusal harms nothing").isEqualTo(saved);
      assertThat(drill.events()).isEqualTo(events);

      try (Jvm old = earlier.start(folder, "run", drill.options("--state=" + copy))) {
        old.awaitOutput("Resumed from");
        await("everything since the upgrade to be told again")
            .until(() -> drill.events().size() >= 2 * events.size() - beforeUpgrade);
        old.stop();
      }
      assertSame(drill.events(), replay.events());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itsCheckpointResumesHereAfterItIsKilled(boolean exactlyOnce) throws Exception {
    String[] delivery = exactlyOnce ? new String[] {"--exactly-once"} : new String[0];
    Path state = folder.resolve("state");
    try (Drill drill = new Drill(folder, new TestTopics())) {
      List<String> options = new ArrayList<>(drill.options(delivery));
      options.addAll(List.of("--state=" + state, "--checkpoint-interval=2s"));
      try (Jvm old = earlier.start(folder, "run", options)) {
        old.awaitOutput("Watching");
        drill.begin();
        // The next one may have begun before those events.
        long wanted = Checkpoints.newest(state) + 2;
        await("a checkpoint").until(() -> Checkpoints.newest(state) >= wanted);
        drill.awaitProgress();
        old.kill();
      }

      resumeHere(drill, state, "chk-", delivery);

      List<Event> events = drill.events();
      Event first = Collections.min(events, Comparator.comparing(Event::getTime));
      assertThat(events).as("it did not start over").containsOnlyOnce(first);
      if (exactlyOnce) {
        assertThat(events).doesNotHaveDuplicates();
      }
    }
  }

  @Test
  void itsRecordingReplaysHereToItsEvents() throws Exception {
    Path scene = Files.writeString(folder.resolve("scene.yaml"), Fleet.SCENE);
    Path recording = folder.resolve("shift.avro");
    try (TestTopics topics = new TestTopics()) {
      topics.publish(Fleet.between(0, 200));
      earlier.run(
          folder,
          "record",
          (Object[]) topics.arguments("--out", recording, "--from-beginning", "--until-idle=2s"));
    }

    assertReplaysAlike(recording, scene, "events.avro");
    assertSame(
        Shift.replay(recording, scene),
        Undisturbed.replay(Fleet.SCENE, Fleet.between(0, 200)).events());
  }

  @ParameterizedTest
  @CsvSource({"warehouse, events.jsonl", "drones, events.csv"})
  void itsExamplesReplayHereToItsEvents(String example, String eventFile) throws Exception {
    Path examples = earlier.home().resolve("examples");
    Path poses = Files.copy(examples.resolve(example + ".csv"), folder.resolve("poses.csv"));

    assertReplaysAlike(poses, examples.resolve(example + ".yaml"), eventFile);
  }

  @Test
  void itsConsumerReadsTheTopicsOfThisCode() throws Exception {
    Path scene = Files.writeString(folder.resolve("scene.yaml"), Yard.SCENE);
    try (TestTopics topics = new TestTopics()) {
      topics.publish(Shift.withClosing(Yard.between(0, 200)));
      try (EmbeddedMonitor monitor =
          EmbeddedMonitor.start(topics.settings("--scene", scene), folder.resolve("state"))) {
        await("an event of every type")
            .untilAsserted(
                () ->
                    assertThat(topics.events())
                        .extracting(Event::getType)
                        .containsAll(EnumSet.complementOf(EnumSet.of(EventType.UNKNOWN))));
        assertThat(monitor.stop()).isPresent();
      }
      // The yard cannot cause every status.
      topics.send(Stream.of(StatusType.values()).map(type -> fullStatus(topics, type)).toList());

      assertConsumed(topics, "events", topics.events());
      assertConsumed(topics, "status", topics.statuses());
    }
  }

  @Test
  void aProgramCompiledAgainstItsGeometryRunsOnThisOne() throws Exception {
    Path source = Path.of(requireNonNull(getClass().getResource("GeometryUser.java")).toURI());
    String[] javac = {"-cp", earlier.geometryJar(), "-d", "" + folder, "" + source};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    Path ours =
        Path.of(Proximity.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    try (Jvm program =
        new Jvm(
            folder, List.of("" + folder, "" + ours), Map.of(), List.of("example.GeometryUser"))) {
      assertThat(program.awaitExit()).withFailMessage(program::output).isZero();
      assertThat(program.output().lines())
          .containsSequence("1.2500", "1.0000", "1.1000", "1.4000", "-0.2000", "0.5000", "0.3000");
    }
  }

  /** Carries the drill through with this code, on more threads, and returns what it matched. */
  private Undisturbed resumeHere(Drill drill, Path state, String kind, String... more)
      throws Exception {
    assertThat(Encounters.open(drill.events())).anyMatch(Fleet::isOfConvoy);
    List<String> options = new ArrayList<>(drill.options(more));
    options.addAll(List.of("--state=" + state, "--parallelism=2"));
    try (Jvm now = Jvm.nearmiss(folder, "run", options)) {
      now.awaitOutput("Watching");
      assertThat(now.output()).containsPattern("Resumed from .*" + kind);
      Undisturbed replay = drill.finish();
      await("the replay's events").untilAsserted(() -> assertSame(drill.events(), replay.events()));
      now.stop();
      drill.assertNothingRejected();
      assertSame(drill.events(), replay.events());
      return replay;
    }
  }

  /** Both replay the poses, and this code reads and reports the file that the earlier one wrote. */
  private void assertReplaysAlike(Path poses, Path scene, String eventFile) throws IOException {
    Path written = folder.resolve(eventFile);
    earlier.run(folder, "replay", poses, "--scene", scene, "--out", written);

    List<Event> theirs = new ArrayList<>();
    EventFiles.read(written, theirs::add);
    assertSame(theirs, Shift.replay(poses, scene));
    Path report = folder.resolve("report.html");
    Command.run("report", "" + written, "--scene", "" + scene, "--out", "" + report).close();
    assertThat(report).content().contains(theirs.get(0).getA());
  }

  /** Its {@code events} command is a consumer that has only its own schemas. */
  private void assertConsumed(TestTopics topics, String topic, List<? extends SpecificRecord> sent)
      throws IOException {
    List<JsonNode> expected = new ArrayList<>();
    for (SpecificRecord record : sent) {
      expected.add(earlier.viewOf(record));
    }
    List<String> options =
        List.of(topics.arguments("--topic", topic, "--from-beginning", "--until-idle=2s"));
    try (Jvm consumer = earlier.start(folder, "events", options)) {
      assertThat(consumer.awaitExit()).withFailMessage(consumer::output).isZero();
      List<JsonNode> printed = new ArrayList<>();
      for (String line : consumer.output().lines().filter(each -> each.startsWith("{")).toList()) {
        printed.add(new ObjectMapper().readTree(line));
      }
      assertThat(printed)
          .containsExactlyInAnyOrderElementsOf(expected)
          .anyMatch(record -> record.get("type").asText().equals("UNKNOWN"));
    }
  }

  /** Each encounter has the same events in the same order, once exact repeats are dropped. */
  private static void assertSame(List<Event> actual, List<Event> expected) {
    assertThat(Encounters.byId(Shift.distinct(actual)))
        .isNotEmpty()
        .containsExactlyInAnyOrderEntriesOf(Encounters.byId(Shift.distinct(expected)));
  }

  private static ProducerRecord<byte[], byte[]> fullStatus(TestTopics topics, StatusType type) {
    Status status =
        Status.newBuilder()
            .setType(type)
            .setTime(Shift.START)
            .setBody("amr-1")
            .setDetail("in words")
            .setSince(Shift.START)
            .setUntil(Shift.START)
            .setCause(StatusType.SILENT)
            .setOffset(4.0)
            .setBehind(0.5)
            .setObstacle("rack")
            .build();
    return new ProducerRecord<>(topics.kafka().topics().status(), WireFormat.STATUS.encode(status));
  }

  private static List<Path> savedIn(Path state) throws IOException {
    try (Stream<Path> files = Files.walk(state)) {
      return files.filter(file -> file.toString().contains("savepoint-")).sorted().toList();
    }
  }

  private static org.apache.flink.core.fs.Path flinkPath(Path path) {
    return new org.apache.flink.core.fs.Path(path.toUri());
  }
}
