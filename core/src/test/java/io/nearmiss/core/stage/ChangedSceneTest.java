package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static io.nearmiss.core.stage.StagesTest.BALLS;
import static io.nearmiss.core.stage.StagesTest.brief;
import static io.nearmiss.core.stage.StagesTest.wanderers;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Restores under another scene or cell size, which must leave no motion unchecked. */
class ChangedSceneTest {
  private static final Scene SCENE = scene(BALLS);

  /** Its models have other indices, and other sizes. */
  private static final Scene SMALLER =
      scene(
          BALLS
              .replace("radius: 0.25", "radius: 0.1")
              .replace("models:", "models:\n  unused: {shape: {type: sphere, radius: 9}}"));

  private PlainStages stages = new PlainStages(SCENE, 2, null);

  @Test
  void openEncountersEndAndBeginAnewAtOneMoment() {
    stages.accept(at(0, "a", 0, 0), at(0, "b", 0.4, 0), at(1, "a", 0, 0), at(1, "b", 0.4, 0));
    stages.restoreWith(SMALLER, 2);
    stages.accept(at(2, "a", 0, 0), at(2, "b", 0.4, 0));

    assertEvents(
        "NEAR_MISS 0.000",
        "COLLISION 0.000",
        "SEPARATED 1.500 RECONFIGURED",
        "ENDED 1.500 RECONFIGURED",
        "NEAR_MISS 1.500",
        "ENDED 2.000 UNWATCHED");
  }

  @Test
  void aBodyThatHadYetToReportIsCheckedAgainstMotionFromBeforeTheRestore() {
    stages.accept(at(0, "a", -5, 0), at(0, "parked", 0, 0), at(1, "a", 5, 0));
    stages.restoreWith(SMALLER, 7);

    assertEvents(
        "NEAR_MISS 0.400", "COLLISION 0.450", "SEPARATED 0.560 APART", "ENDED 0.610 APART");
  }

  @Test
  void aLastPoseAtTheChangeoverIsCheckedUnderTheNewScene() {
    stages.accept(at(0, "a", 0, 0), at(0, "b", 0.6, 0), at(1, "a", 0, 0), at(1, "b", 0.6, 0));
    stages.restoreWith(SMALLER, 2);
    stages.accept(at(1.5, "a", 0, 0), at(1.5, "b", 0.6, 0));

    assertEvents(
        "NEAR_MISS 0.000", "ENDED 1.500 RECONFIGURED", "NEAR_MISS 1.500", "ENDED 1.500 UNWATCHED");
  }

  @Test
  void aBodyThatTheNewSceneDropsLeavesItsEncounterWhereItWasLastSeen() {
    stages.accept(at(0, "a", 0, 0), at(0, "parked", 0.9, 0), at(1, "a", 0, 0));
    stages.restoreWith(scene(BALLS.replace("match: \"*\"", "match: b")), 2);

    assertEvents("NEAR_MISS 0.000", "ENDED 1.000 UNWATCHED");
  }

  @Test
  void aHoldThatTheNewSceneCutsShortEndsWhereItHadGotTo() {
    stages.accept(at(0, "p1", 0, 0), at(0, "p2", 0.9, 0));
    stages.advance(micros(4.2));
    stages.restoreWith(scene(BALLS.replace("hold: 10s", "hold: 3s")), 2);

    assertEvents("NEAR_MISS 0.000", "ENDED 4.000 UNWATCHED");
  }

  @Test
  void aModelThatOnlyTheNewSceneHasIsWatchedFromTheChangeover() {
    stages.accept(at(0, "a", 0, 0), at(0, "b", 0.9, 0), at(1, "a", 0, 0));
    stages.restoreWith(SMALLER, 2);
    stages.accept(at(0.5, "b", 0.9, 0, "", "unused", ""), at(2, "a", 0, 0));
    stages.accept(at(2, "b", 0.9, 0));

    assertEvents(
        "NEAR_MISS 0.000",
        "ENDED 0.500 UNWATCHED",
        "NEAR_MISS 1.500",
        "COLLISION 1.500",
        "SEPARATED 2.000 UNWATCHED",
        "ENDED 2.000 UNWATCHED");
  }

  @Test
  void aFrameThatMovesTakesItsBodiesAlongAtTheChangeoverAndIsNoMotion() {
    String frames = BALLS + "frames: {map: {site: floor, position: [%s, 0, 0]}}";
    stages = new PlainStages(scene(frames.formatted(0)), 2, null);
    for (int tenth = 0; tenth <= 20; tenth++) {
      if (tenth == 11) {
        stages.restoreWith(scene(frames.formatted(8)), 2);
      }
      double time = tenth / 10.0;
      stages.accept(
          at(time, "a", 0, 0, "map", "", ""),
          at(time, "between", 4, 0, "floor", "", ""),
          at(time, "there", 8.9, 0, "floor", "", ""));
    }

    assertEvents("NEAR_MISS 1.500", "ENDED 2.000 UNWATCHED");
  }

  @Test
  void aHoldingBodyMovesWithItsFrameToo() {
    stages.accept(at(0, "p1", 0, 0, "map", "", ""), at(0, "p2", 0, 5.9, "floor", "", ""));
    stages.advance(micros(3.2));
    stages.restoreWith(scene(BALLS + "frames: {map: {site: floor, position: [0, 5, 0]}}"), 2);

    assertEvents("NEAR_MISS 3.500", "ENDED 10.000 UNWATCHED");
  }

  @Test
  void noMotionIsMadeOfAChangedOrigin() {
    String origin = BALLS + "origin: {lat: %s, lon: 8}";
    stages = new PlainStages(scene(origin.formatted(47)), 2, null);
    stages.accept(at(0, "a", 0, 0), at(0, "b", 0, 4), at(1, "b", 0, 4));
    stages.restoreWith(scene(origin.formatted(46.9999)), 2);
    stages.accept(at(0.5, "a", 0, 11), at(2, "a", 0, 11), at(1.1, "b", 0, 15), at(2, "b", 0, 15));

    assertEvents();
  }

  @Test
  void formerScenesAreForgottenOnceNothingCanNeedThem() {
    for (int second = 0; second < 40; second++) {
      stages.accept(at(second, "a", 0, 0), at(second, "b", 0.4, 0));
      stages.advance(micros(second));
      if (second % 5 == 1) {
        stages.restoreWith(second % 10 == 1 ? SMALLER : SCENE, 2);
      }
    }

    for (int stage = 0; stage < 3; stage++) {
      assertThat(stages.saved(stage)).extracting(era -> era.number()).containsExactly(7, 8);
    }
  }

  static Stream<Scene> otherScenes() {
    return Stream.of(
        SMALLER,
        scene(BALLS + "frames: {map: {site: '', position: [1, 0, 0], yaw: 0.3}}"),
        scene(BALLS + "rules: [{between: ['*', '*'], warn: 1s}]"));
  }

  /** Each era is compared with a run that had its scene all along. */
  @ParameterizedTest
  @MethodSource("otherScenes")
  void everyMomentIsJudgedAsUnderItsOwnSceneAlone(Scene other) {
    int reconfigured = 0;
    for (int seed = 0; seed < 16; seed++) {
      Random random = new Random(seed);
      List<ReceivedPose> poses =
          wanderers(random).stream().map(ChangedSceneTest::halfOnMap).toList();
      PlainStages run = new PlainStages(SCENE, 2, random);
      List<Long> changeovers = new ArrayList<>(List.of(Long.MIN_VALUE));
      for (ReceivedPose pose : poses) {
        if (random.nextInt(10) == 0) {
          run.advance(pose.time() - micros(1));
        }
        while (pose.time() > micros(2) && random.nextInt(150) < (seed % 2 == 0 ? 1 : 9)) {
          Scene next = changeovers.size() % 2 == 1 ? other : SCENE;
          changeovers.add(run.restoreWith(next, 0.5 + 9 * random.nextDouble()));
        }
        run.accept(pose);
      }
      changeovers.add(Long.MAX_VALUE);

      List<Event> events = run.finish();
      List<List<Event>> undisturbed =
          List.of(
              PlainStages.eventsOf(SCENE, poses.toArray(ReceivedPose[]::new)),
              PlainStages.eventsOf(other, poses.toArray(ReceivedPose[]::new)));
      for (int era = 0; era + 1 < changeovers.size(); era++) {
        long start = changeovers.get(era);
        long end = changeovers.get(era + 1);
        assertEachIsIn(events, undisturbed.get(era % 2), start, end);
        assertEachIsIn(undisturbed.get(era % 2), events, start, end);
      }
      assertThat(run.backstops()).as("seed %d", seed).isZero();
      assertThat(run.keys()).isZero();
      reconfigured +=
          (int) events.stream().filter(e -> e.getReason() == EndReason.RECONFIGURED).count();
    }
    assertThat(reconfigured).isGreaterThan(100);
  }

  /**
   * Whatever begins in one run between two times is going on just then in the other. Hysteresis
   * lets one run carry on with what the other begins anew, so the events need not be the same.
   */
  private static void assertEachIsIn(List<Event> run, List<Event> other, long start, long end) {
    Map<EventType, EventType> closers =
        Map.of(
            EventType.NEAR_MISS,
            EventType.ENDED,
            EventType.COLLISION,
            EventType.SEPARATED,
            EventType.WARNING,
            EventType.CLEARED);
    Map<String, List<Event>> byPair =
        other.stream().collect(Collectors.groupingBy(ChangedSceneTest::pair));
    long slack = 1_000;
    for (Event event : run) {
      long time = Micros.of(event.getTime());
      EventType closer = closers.get(event.getType());
      if (closer != null && time >= start && time < end) {
        List<Event> ofPair = byPair.getOrDefault(pair(event), List.of());
        assertThat(count(ofPair, event.getType(), time + slack))
            .as("%s", event)
            .isGreaterThan(count(ofPair, closer, time - slack));
      }
    }
  }

  private static ReceivedPose halfOnMap(ReceivedPose pose) {
    Pose moved = pose.toAvro();
    moved.setSite(pose.body().hashCode() % 2 == 0 && pose.site().isEmpty() ? "map" : pose.site());
    return ReceivedPose.of(moved, pose.source());
  }

  private static long count(List<Event> events, EventType type, long upTo) {
    return events.stream()
        .filter(event -> event.getType() == type && Micros.of(event.getTime()) <= upTo)
        .count();
  }

  private static String pair(Event event) {
    return event.getA() + " " + event.getB();
  }

  private void assertEvents(String... expected) {
    assertThat(brief(stages.finish())).containsExactly(expected);
    assertThat(stages.backstops()).isZero();
    assertThat(stages.keys()).isZero();
  }
}
