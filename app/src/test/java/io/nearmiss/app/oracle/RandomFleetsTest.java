package io.nearmiss.app.oracle;

import static io.nearmiss.schemas.EndReason.APART;
import static io.nearmiss.schemas.EndReason.UNWATCHED;
import static io.nearmiss.schemas.EventType.COLLISION;
import static io.nearmiss.schemas.EventType.NEAR_MISS;
import static io.nearmiss.schemas.EventType.SEPARATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The Flink job over random fleets. For a longer run, pass {@code -Dnearmiss.oracle.seeds=100}. */
class RandomFleetsTest {
  private static final int FLEETS = 40;
  private static final Duration LATENESS = Duration.ofSeconds(3);

  static LongStream seeds() {
    return LongStream.iterate(Long.getLong("nearmiss.oracle.first", 1), seed -> seed + 1)
        .limit(Long.getLong("nearmiss.oracle.seeds", 2));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void agreesWithBruteForceHoweverItIsRun(long seed) throws Exception {
    RandomFleets fleets = RandomFleets.of(seed, FLEETS);

    JobRun plain = JobRun.inOrder(fleets.scene(), fleets.poses());

    assertThat(new Oracle(fleets.scene().parse(), fleets.poses()).disagreements(plain.events()))
        .isEmpty();
    assertCoversTheHardCases(Encounter.in(plain.events()));
    long delay = LATENESS.toMillis() * 1000 - 10_000;
    boolean fine = seed % 2 == 1;
    JobRun other =
        JobRun.of(
            fleets.scene(),
            fleets.delayedByUpTo(delay, seed),
            fine ? 3 : 2,
            fine ? 0.9 : 500,
            LATENESS);
    assertIterableEquals(plain.bytes(), other.bytes());
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void warningsAgreeWithBruteForceHoweverTheyAreRun(long seed) throws Exception {
    RandomFleets fleets = RandomFleets.of(seed, FLEETS / 2);
    SceneSource scene = RandomScene.withWarnings(fleets.scene());
    JobRun plain = JobRun.inOrder(scene, fleets.poses());
    Oracle oracle = new Oracle(scene.parse(), fleets.poses());
    assertThat(oracle.disagreements(plain.events())).isEmpty();
    assertThat(plain.events())
        .filteredOn(e -> e.getType() == EventType.CLEARED)
        .anyMatch(e -> e.getMinTimeToContact() == 0)
        .anyMatch(e -> e.getMinTimeToContact() > 0 && e.getReason() == APART)
        .anyMatch(e -> e.getMinTimeToContact() > 0 && e.getReason() == UNWATCHED)
        .anyMatch(e -> e.getThresholdVertical() != null)
        .anyMatch(e -> e.getB().startsWith("rack-"));

    long delay = LATENESS.toMillis() * 1000 - 10_000;
    JobRun other =
        JobRun.of(scene, fleets.delayedByUpTo(delay, seed), 2, seed % 2 == 1 ? 2.0 : 500, LATENESS);
    assertIterableEquals(plain.bytes(), other.bytes());
  }

  @Test
  void theOracleNoticesSmallFaultsInWarnings() throws Exception {
    RandomFleets fleets = RandomFleets.of(0, 3);
    SceneSource scene = RandomScene.withWarnings(fleets.scene());
    List<Event> events = JobRun.inOrder(scene, fleets.poses()).events();
    Oracle oracle = new Oracle(scene.parse(), fleets.poses());
    Encounter warning =
        Encounter.in(events).stream()
            .filter(e -> Encounter.isOfWarning(e.first()) && e.first().getClosingSpeed() > 0.5)
            .filter(e -> e.last().getMinTimeToContact() > 0.1 && e.end() - e.start() > 50_000)
            .findFirst()
            .orElseThrow();
    for (List<Event> wrong :
        List.of(
            events.stream().filter(e -> !warning.events().contains(e)).toList(),
            altered(events, warning.first(), e -> e.setTimeToContact(e.getTimeToContact() - 0.02)),
            altered(events, warning.last(), e -> e.setTime(e.getTime().minusMillis(20))),
            altered(events, warning.last(), e -> e.setMinTimeToContact(0.0)))) {
      assertThat(oracle.disagreements(wrong)).hasSize(1);
    }
  }

  @Test
  void theOracleNoticesSmallFaults() throws Exception {
    RandomFleets fleets = RandomFleets.of(0, 3);
    List<Event> events = JobRun.inOrder(fleets.scene(), fleets.poses()).events();
    Oracle oracle = new Oracle(fleets.scene().parse(), fleets.poses());
    Encounter crash =
        Encounter.in(events).stream()
            .filter(e -> e.last().getCollided() && e.events().get(1).getClosingSpeed() > 0.5)
            .filter(e -> Math.abs(e.events().get(1).getDistance()) < PairCheck.TOLERANCE)
            .findFirst()
            .orElseThrow();
    Event collision = crash.events().get(1);
    Event ended = crash.last();

    assertThat(oracle.disagreements(events)).isEmpty();
    assertThat(
            oracle.disagreements(events.stream().filter(e -> !crash.events().contains(e)).toList()))
        .singleElement()
        .asString()
        .contains("NEAR_MISS is missing");
    for (List<Event> wrong :
        List.of(
            altered(events, collision, e -> e.setTime(e.getTime().plusMillis(4))),
            altered(events, collision, e -> e.setThreshold(e.getThreshold() + 0.002)),
            altered(events, collision, e -> e.setType(SEPARATED)),
            altered(events, ended, e -> e.setMinDistance(e.getMinDistance() + 0.003)),
            altered(events, ended, e -> e.setReason(e.getReason() == APART ? UNWATCHED : APART)))) {
      assertThat(oracle.disagreements(wrong)).hasSize(1);
    }
  }

  private static List<Event> altered(List<Event> events, Event target, Consumer<Event> change) {
    List<Event> copy = new ArrayList<>(events);
    Event changed = Event.newBuilder(target).build();
    change.accept(changed);
    copy.set(events.indexOf(target), changed);
    return copy;
  }

  private static void assertCoversTheHardCases(List<Encounter> encounters) {
    Map<String, Predicate<Encounter>> cases =
        Map.of(
            "a plain near miss", e -> e.events().size() == 2 && e.last().getReason() == APART,
            "two collisions",
                e -> e.events().stream().filter(x -> x.getType() == COLLISION).count() > 1,
            "a collision cut short",
                e ->
                    e.events().stream()
                        .anyMatch(x -> x.getType() == SEPARATED && x.getReason() == UNWATCHED),
            "an instant", e -> e.start() == e.end(),
            "a hold",
                e -> e.events().stream().anyMatch(x -> x.getType() == NEAR_MISS && x.getHeld()),
            "a jump far away", e -> e.last().getDistance() > 100,
            "upright limits", e -> e.first().getThresholdVertical() != null,
            "an obstacle", e -> e.first().getB().startsWith("rack-"));
    cases.forEach((name, test) -> assertThat(encounters.stream().anyMatch(test)).as(name).isTrue());
  }
}
