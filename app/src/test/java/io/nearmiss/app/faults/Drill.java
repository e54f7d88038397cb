package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.live.TestTopics;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Points a monitor at the {@link Fleet}'s scene and a test's topics, and judges what it writes. */
final class Drill implements AutoCloseable {
  /** More than a second's worth. */
  private static final int A_FEW_EVENTS = 10;

  private final Path scene;
  private final TestTopics topics;
  private final WrittenEvents written;
  private Feed feed;
  private List<Pose> fed;

  Drill(Path folder, TestTopics topics) throws IOException {
    this.topics = topics;
    scene = Files.writeString(folder.resolve("scene.yaml"), Fleet.SCENE);
    kafka().createTopics();
    written = new WrittenEvents(kafka());
  }

  KafkaConnection kafka() {
    return topics.kafka();
  }

  /** A command line for {@code run} or the job's jar. */
  List<String> options(String... more) {
    return List.of(topics.arguments(withScene(more)));
  }

  /** The same, for a monitor in this process. */
  LiveSettings settings(String... more) {
    return topics.settings(withScene(more));
  }

  void changeScene(String text) throws IOException {
    Files.writeString(scene, text);
  }

  /** What consumers are given. */
  List<Event> events() {
    return topics.events();
  }

  /** That, and the events of open and aborted transactions. */
  List<Event> eventsWritten() {
    return written.all();
  }

  /** Starts the poses, and returns once the monitor is at work on them. */
  void begin() {
    feed = new Feed(kafka());
    awaitProgress();
  }

  /** Waits for events that are no repeats, and until a fault would find an encounter open. */
  void awaitProgress() {
    long before = eventsWritten().stream().distinct().count();
    await("new events")
        .until(() -> eventsWritten().stream().distinct().count() >= before + A_FEW_EVENTS);
    await("the convoy's encounter to be open")
        .until(() -> Encounters.open(eventsWritten()).stream().anyMatch(Fleet::isOfConvoy));
  }

  /** Lets the monitor show that it is at work, ends the feed, and replays all that was fed. */
  Undisturbed finish() throws Exception {
    awaitProgress();
    fed = feed.finish();
    return replayUnder(Files.readString(scene));
  }

  /** Once the feed has ended. */
  Undisturbed replayUnder(String sceneText) throws Exception {
    return Undisturbed.replay(sceneText, fed);
  }

  /** With --exactly-once, the last of the events may still be waiting for a checkpoint. */
  void awaitAllOf(Undisturbed replay) {
    await("the replay's events and statuses")
        .untilAsserted(
            () -> {
              assertThat(eventsWritten()).containsAll(replay.events());
              assertThat(topics.statuses()).containsAll(ofFleet(replay.statuses()));
            });
  }

  /** Once the monitor has stopped: nothing is missing, added, altered or out of order. */
  void assertMatches(Undisturbed replay) {
    assertNothingRejected();
    assertThat(Encounters.byId(events()))
        .containsExactlyInAnyOrderEntriesOf(Encounters.byId(replay.events()));
    assertThat(ofFleet(topics.statuses())).hasSameElementsAs(ofFleet(replay.statuses()));
  }

  /** Ends the feed, and checks that each scene gave its own events on its side of one moment. */
  void assertSceneChangedFrom(String oldScene, Runnable stopMonitor) throws Exception {
    await("the changeover").until(() -> !changeovers().isEmpty());
    Instant changeover = changeovers().get(0);
    // A pair in the hysteresis band carries on in a replay, but here begins anew.
    Instant settled = changeover.plusSeconds(1);
    await("events well after the change")
        .until(() -> events().stream().anyMatch(e -> e.getTime().isAfter(settled.plusSeconds(3))));
    List<Event> expected = startedAfter(settled, finish().events());
    await("the replay's events").until(() -> events().containsAll(expected));
    await("every encounter to end").until(() -> Encounters.open(events()).isEmpty());
    stopMonitor.run();

    List<Event> events = events();
    assertThat(changeovers()).containsExactly(changeover);
    List<Event> old = before(changeover, replayUnder(oldScene).events());
    // The changeover cuts the last sweeps short, which can alter the last digits of their events.
    Instant uncut = changeover.minus(Fleet.TICK);
    assertThat(before(uncut, events)).containsExactlyInAnyOrderElementsOf(before(uncut, old));
    assertThat(before(changeover, events))
        .usingRecursiveFieldByFieldElementComparatorOnFields("a", "b", "seq", "type")
        .containsExactlyInAnyOrderElementsOf(old);
    assertThat(startedAfter(settled, events))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(events)
        .filteredOn(event -> event.getType() == EventType.NEAR_MISS && Fleet.isOfConvoy(event))
        .as("the convoy, which is still near, is reported afresh")
        .hasSize(2)
        .anyMatch(event -> event.getTime().equals(changeover));
  }

  List<Instant> changeovers() {
    return events().stream()
        .filter(event -> event.getReason() == EndReason.RECONFIGURED)
        .map(Event::getTime)
        .distinct()
        .toList();
  }

  void assertNothingRejected() {
    assertThat(topics.rejections()).isEmpty();
  }

  @Override
  public void close() {
    if (feed != null) {
      feed.close();
    }
    written.close();
    topics.close();
  }

  /** Leaves out heartbeats, and the closing poses' sites, where only a replay loses anyone. */
  private static List<Status> ofFleet(List<Status> statuses) {
    return statuses.stream()
        .filter(status -> status.getBody() != null && "".equals(status.getSite()))
        .toList();
  }

  private static List<Event> before(Instant time, List<Event> events) {
    return events.stream().filter(event -> event.getTime().isBefore(time)).toList();
  }

  private static List<Event> startedAfter(Instant time, List<Event> events) {
    return Encounters.byId(events).values().stream()
        .filter(encounter -> encounter.get(0).getTime().isAfter(time))
        .flatMap(List::stream)
        .toList();
  }

  private Object[] withScene(String... more) {
    return Stream.concat(Stream.of("--scene=" + scene), Stream.of(more)).toArray();
  }
}
