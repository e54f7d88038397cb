package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.live.Shift;
import io.nearmiss.app.live.SuiteKafka;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.output.EventFiles;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every stored savepoint must restore, and carry on as if nothing had happened. With {@code
 * -Dnearmiss.savepoint=NAME}, this code's own is stored first; CONTRIBUTING.md has the command.
 */
class StoredSavepointIT {
  private static final Path STORE =
      Path.of(System.getProperty("nearmiss.root"), "app/src/test/resources")
          .resolve("io/nearmiss/app/faults/savepoints");
  private static final String EARLIER_EVENTS = "events.jsonl";

  // The savepoints hold offsets into these poses and partitions, so none of this may change.
  private static final int PARTITIONS = 3;
  private static final int SAVED_AT = 100;
  private static final int END = 200;

  /** This tick comes only after the savepoint, and must be sorted in among the poses there. */
  private static final int STRAGGLER = SAVED_AT - 3;

  private static final List<Pose> BEFORE =
      joined(Fleet.between(0, STRAGGLER), Fleet.between(STRAGGLER + 1, SAVED_AT));
  private static final List<Pose> AFTER =
      Shift.withClosing(
          joined(Fleet.between(STRAGGLER, STRAGGLER + 1), Fleet.between(SAVED_AT, END)));

  private static final List<Pose> YARD_BEFORE =
      joined(Yard.between(0, STRAGGLER), Yard.between(STRAGGLER + 1, SAVED_AT));
  private static final List<Pose> YARD_AFTER =
      Shift.withClosing(
          joined(Yard.between(STRAGGLER, STRAGGLER + 1), Yard.between(SAVED_AT, END)));

  /** This one was taken of the {@link Fleet}, and all later ones of the {@link Yard}. */
  private static final String FIRST = "1.0";

  /** Distances are promised to 1 mm, and a later release may find them a little differently. */
  private static final double METRES = 0.002;

  private static final long MILLISECONDS = 5;

  @BeforeAll
  static void storeOneIfAsked(@TempDir Path folder) throws Exception {
    String name = System.getProperty("nearmiss.savepoint");
    if (name == null) {
      return;
    }
    try (EmbeddedBroker broker = EmbeddedBroker.start(0, folder.resolve("kafka"));
        TestTopics topics = topicsWith(YARD_BEFORE, broker.bootstrap(), name);
        Admin admin = topics.kafka().newAdmin();
        EmbeddedMonitor monitor =
            EmbeddedMonitor.start(
                settings(Yard.SCENE, topics, folder, 1), folder.resolve("state"))) {
      await("the yard to be under way")
          .untilAsserted(() -> assertUnderWay(topics.events(), topics.statuses()));
      await("every pose to be read")
          .until(() -> posesRead(monitor, topics, admin) == YARD_BEFORE.size());
      Path savepoint = monitor.stop().orElseThrow();

      Path stored = STORE.resolve(name);
      FileUtils.deleteDirectory(stored.toFile());
      Files.createDirectories(stored);
      for (Path file : children(savepoint)) {
        Files.copy(file, stored.resolve(file.getFileName()));
      }
      Files.write(
          stored.resolve(EARLIER_EVENTS),
          Stream.concat(
                  Shift.distinct(outsideCrowd(topics.events())).stream(),
                  ofBodies(topics.statuses()).stream())
              .map(RecordJson::write)
              .toList());
    }
  }

  static Stream<String> laterNames() throws IOException {
    return children(STORE).stream()
        .map(stored -> stored.getFileName().toString())
        .filter(name -> !name.equals(FIRST));
  }

  @ParameterizedTest
  @ValueSource(strings = FIRST)
  void restoresWithItsEncountersHoldSmoothingAndUnsortedPoses(String name, @TempDir Path folder)
      throws Exception {
    Path stored = STORE.resolve(name);
    List<Event> earlier = new ArrayList<>();
    EventFiles.read(stored.resolve(EARLIER_EVENTS), earlier::add);
    assertThat(Encounters.open(earlier)).hasSizeGreaterThan(1).anyMatch(Event::getHeld);
    List<Event> expected =
        Undisturbed.replay(Fleet.SCENE, Shift.withClosing(Fleet.between(0, END))).events();

    try (TestTopics topics = topicsWith(BEFORE, SuiteKafka.bootstrap(), name)) {
      deletePoses(topics);
      topics.publish(AFTER, StoredSavepointIT::partition);
      try (EmbeddedMonitor monitor =
          EmbeddedMonitor.start(
              settings(Fleet.SCENE, topics, folder, 2), folder.resolve("state"), stored, null)) {
        await("every encounter to end")
            .until(() -> Encounters.open(joined(earlier, topics.events())).isEmpty());
        assertThat(monitor.stop()).isPresent();
      }
      assertThat(topics.rejections()).isEmpty();
      assertAlike(joined(earlier, topics.events()), expected);
    }
  }

  @ParameterizedTest
  @MethodSource("laterNames")
  void restoresWithItsEstimatesRidersWarningBreachCrowdAndDoubtfulHold(
      String name, @TempDir Path folder) throws Exception {
    Path stored = STORE.resolve(name);
    List<Event> earlier = new ArrayList<>();
    List<Status> earlierStatuses = new ArrayList<>();
    EventFiles.read(stored.resolve(EARLIER_EVENTS), earlier::add, earlierStatuses::add);
    assertUnderWay(earlier, earlierStatuses);
    Undisturbed expected = Undisturbed.replay(Yard.SCENE, Shift.withClosing(Yard.between(0, END)));

    try (TestTopics topics = topicsWith(YARD_BEFORE, SuiteKafka.bootstrap(), name)) {
      deletePoses(topics);
      topics.publish(YARD_AFTER, StoredSavepointIT::partition);
      // The savepoint knows its topic by id, and this one is a copy.
      LiveSettings settings = settings(Yard.SCENE, topics, folder, 2, "--trust-offsets");
      try (EmbeddedMonitor monitor =
          EmbeddedMonitor.start(settings, folder.resolve("state"), stored, null)) {
        await("every encounter to end")
            .until(() -> Encounters.open(joined(earlier, topics.events())).isEmpty());
        await("the trolley's statuses")
            .untilAsserted(
                () ->
                    assertThat(ofTrolley(joined(earlierStatuses, topics.statuses())))
                        .isEqualTo(ofTrolley(expected.statuses())));
        assertThat(monitor.stop()).isPresent();
      }
      assertThat(topics.rejections()).isEmpty();
      assertAlike(outsideCrowd(joined(earlier, topics.events())), outsideCrowd(expected.events()));
      assertThat(topics.statuses()).extracting(Status::getType).contains(StatusType.CROWDED);
      Instant saved = YARD_BEFORE.get(YARD_BEFORE.size() - 1).getTime();
      assertThat(topics.events())
          .as("what was withheld is told, with its true time")
          .anyMatch(
              event ->
                  event.getB().equals("worker-visiting")
                      && event.getTime().isBefore(saved.minusSeconds(4)))
          .as("the driver stays aboard")
          .noneMatch(
              event ->
                  event.getA().equals("truck-driven") && event.getB().equals("worker-driving"));
    }
  }

  /** What had been told of the yard when its savepoint was taken. */
  private static void assertUnderWay(List<Event> events, List<Status> statuses) {
    assertThat(Encounters.open(events))
        .anyMatch(Event::getHeld)
        .anyMatch(event -> event.getUncertainty() != null)
        .noneMatch(event -> event.getB().equals("worker-visiting"))
        .extracting(Event::getType)
        .contains(EventType.WARNING, EventType.BREACH);
    assertThat(statuses).extracting(Status::getType).contains(StatusType.CROWDED);
    assertThat(statuses)
        .filteredOn(status -> "trolley".equals(status.getBody()))
        .extracting(Status::getType)
        .containsExactly(StatusType.FOUND, StatusType.SILENT);
  }

  private static List<Event> outsideCrowd(List<Event> events) {
    return events.stream().filter(event -> !Yard.isOfCrowd(event)).toList();
  }

  private static List<Status> ofBodies(List<Status> statuses) {
    return statuses.stream().filter(status -> status.getBody() != null).toList();
  }

  /** Without the words, which a later release may change. */
  private static List<String> ofTrolley(List<Status> statuses) {
    return statuses.stream()
        .filter(status -> "trolley".equals(status.getBody()))
        .map(
            each ->
                "%s %s %s %s"
                    .formatted(each.getType(), each.getTime(), each.getSince(), each.getUntil()))
        .toList();
  }

  /** Ids hold the microsecond of the start, so they are held only to group events alike. */
  private static void assertAlike(List<Event> actual, List<Event> expected) {
    List<Event> ours = byPairAndEncounter(actual);
    List<Event> theirs = byPairAndEncounter(expected);
    assertThat(ours.stream().map(StoredSavepointIT::outline))
        .containsExactlyElementsOf(theirs.stream().map(StoredSavepointIT::outline).toList());
    assertThat(Encounters.byId(actual)).hasSameSizeAs(Encounters.byId(expected));
    for (int i = 0; i < ours.size(); i++) {
      Event our = ours.get(i);
      Event their = theirs.get(i);
      assertThat(our.getTime())
          .as("%s", our)
          .isCloseTo(their.getTime(), within(MILLISECONDS, MILLIS));
      assertThat(our.getDistance()).as("%s", our).isCloseTo(their.getDistance(), within(METRES));
      assertThat(requireNonNullElse(our.getMinDistance(), 0.0))
          .as("%s", our)
          .isCloseTo(requireNonNullElse(their.getMinDistance(), 0.0), within(METRES));
    }
  }

  private static String outline(Event event) {
    return "%s %s #%d %s %s held=%s collided=%s"
        .formatted(
            event.getA(),
            event.getB(),
            event.getSeq(),
            event.getType(),
            event.getReason(),
            event.getHeld(),
            event.getCollided());
  }

  private static List<Event> byPairAndEncounter(List<Event> events) {
    return events.stream()
        .sorted(
            Comparator.comparing(Event::getA)
                .thenComparing(Event::getB)
                .thenComparing(Event::getTime)
                .thenComparing(Event::getSeq)
                .thenComparing(Event::getType))
        .toList();
  }

  /** The cell size is given because a change in its default would count as a new scene. */
  private static LiveSettings settings(
      String sceneText, TestTopics topics, Path folder, int parallelism, String... more)
      throws IOException {
    Path scene = Files.writeString(folder.resolve("scene.yaml"), sceneText);
    Stream<Object> options =
        Stream.of(
            "--scene", scene, "--reorder=500ms", "--cell-size=4", "--parallelism", parallelism);
    return topics.settings(Stream.concat(options, Stream.of(more)).toArray());
  }

  private static TestTopics topicsWith(List<Pose> poses, String bootstrap, String name) {
    TestTopics topics = new TestTopics(bootstrap, "--pose-topic=savepoint-" + name + ".poses");
    topics.publish(poses, StoredSavepointIT::partition);
    return topics;
  }

  /** The offsets stay, but what the poses said is then known to the savepoint alone. */
  private static void deletePoses(TestTopics topics) throws Exception {
    Map<TopicPartition, RecordsToDelete> all =
        BEFORE.stream()
            .map(pose -> new TopicPartition(topics.poseTopic(), partition(pose)))
            .distinct()
            .collect(toMap(each -> each, each -> RecordsToDelete.beforeOffset(-1)));
    try (Admin admin = topics.kafka().newAdmin()) {
      admin.deleteRecords(all).all().get();
    }
  }

  /** The source tells its consumer group where each checkpoint found it. */
  private static long posesRead(EmbeddedMonitor monitor, TestTopics topics, Admin admin)
      throws Exception {
    monitor.checkpoint();
    String group = topics.kafka().topics().prefix() + "monitor";
    return admin
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .get()
        .values()
        .stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }

  private static int partition(Pose pose) {
    return Math.floorMod(pose.getBody().hashCode(), PARTITIONS);
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
