package io.nearmiss.app.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveMatchesReplayIT {
  @TempDir private Path folder;
  @AutoClose private final TestTopics topics = new TestTopics();
  private final Shift shift = Shift.warehouse();

  @Test
  void aPublishedRecordingGivesTheEventsOfItsReplay() {
    assertThat(shift.events()).extracting(Event::getType).contains(EventType.COLLISION);

    try (Command run = run("--parallelism", 2)) {
      Command.run(topics.arguments("publish", shift.file(), "--speed", "max"));
      List<Event> live = topics.awaitEvents(shift.events().size());
      assertThat(run.stop()).isZero();

      assertThat(topics.events()).containsExactlyInAnyOrderElementsOf(shift.events());
      assertEachEncounterIsInOrder(live);
    }
    assertThat(topics.rejections()).isEmpty();
    Event first = topics.events().get(0);
    assertThat(new String(topics.records(topics.kafka().topics().events()).get(0).key(), UTF_8))
        .isEqualTo("[\"%s\",\"%s\"]", first.getA(), first.getB());

    Command events =
        Command.run(topics.arguments("events", "--from-beginning", "--until-idle", "0s"));
    assertThat(events.out().lines())
        .containsExactlyInAnyOrderElementsOf(
            shift.events().stream().map(RecordJson::write).toList());
  }

  @Test
  void ctrlCSavesOpenEncountersAndTheNextRunFinishesThemExactlyOnce() {
    Event longest =
        shift.events().stream()
            .filter(event -> event.getType() == EventType.ENDED)
            .max((a, b) -> lengthOf(a).compareTo(lengthOf(b)))
            .orElseThrow();
    Duration cut =
        Duration.between(Shift.START, longest.getStarted()).plus(lengthOf(longest).dividedBy(2));

    topics.publish(shift.between(Duration.ZERO, cut));
    try (Command first = run("--exactly-once")) {
      TestTopics.awaitThat(
          topics::events,
          events -> events.stream().anyMatch(e -> e.getEncounter().equals(longest.getEncounter())));
      assertThat(Command.start(arguments()).awaitSaying("in use by another").status()).isEqualTo(2);
      assertThat(first.stop()).isZero();
      assertThat(first.err()).contains("The state is saved in", "savepoint-");
    }
    assertThat(topics.events()).doesNotContain(longest);

    topics.publish(shift.from(cut));
    try (Command second = run("--exactly-once")) {
      assertThat(second.err()).contains("Resumed from");
      topics.awaitEvents(shift.events().size());
    }
    assertThat(topics.events()).containsExactlyInAnyOrderElementsOf(shift.events());
    assertThat(folder).isDirectoryNotContaining("glob:**run-1");

    try (TestTopics others = new TestTopics()) {
      Command mistaken = Command.start(others.arguments("run", "--state", folder));
      assertThat(mistaken.status()).isEqualTo(2);
      assertThat(mistaken.err()).contains(topics.poseTopic(), "choose another --state");
    }
  }

  private Command run(Object... more) {
    return Command.start(arguments(more)).awaitSaying("Watching");
  }

  private String[] arguments(Object... more) {
    List<Object> all = new ArrayList<>(List.of("run", "--scene", shift.scene()));
    all.addAll(List.of("--state", folder));
    all.addAll(List.of(more));
    return topics.arguments(all.toArray());
  }

  private static Duration lengthOf(Event ended) {
    return Duration.between(ended.getStarted(), ended.getTime());
  }

  private static void assertEachEncounterIsInOrder(List<Event> events) {
    Map<String, Integer> seen = new HashMap<>();
    for (Event event : events) {
      assertThat(event.getSeq()).isEqualTo(seen.merge(event.getEncounter(), 1, Integer::sum) - 1);
    }
  }
}
