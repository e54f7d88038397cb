package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.PlainStages.eventsOf;
import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static io.nearmiss.core.stage.StagesTest.BALLS;
import static io.nearmiss.core.stage.StagesTest.brief;
import static io.nearmiss.core.stage.StagesTest.wanderers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Balls of radius 0.25, which touch at 0.5 m between centres. */
class WarningsTest {
  private static final String WARNED = BALLS + "rules: [{between: ['*', '*'], warn: 2s}]";
  private static final Scene SCENE = scene(WARNED);

  /** Closing at 2 m/s from 10 m, these touch at 4.75 s and are 0.1 m apart again at 5.3 s. */
  private static ReceivedPose[] headOn(int from, int to) {
    return IntStream.rangeClosed(from, to)
        .boxed()
        .flatMap(time -> Stream.of(at(time, "a", time, 0), at(time, "b", 10 - time, 0)))
        .toArray(ReceivedPose[]::new);
  }

  @Test
  void saysWhenAndWhereAndWhetherItCameTrue() {
    List<Event> events = warnings(eventsOf(SCENE, headOn(0, 8)));
    assertThat(brief(events)).containsExactly("WARNING 2.750", "CLEARED 5.300 APART");
    Event warning = events.get(0);
    assertThat(warning.getTimeToContact()).isEqualTo(2);
    assertThat(warning.getContactPoint()).isEqualTo(new Vector(5.0, 0.0, 0.0));
    assertThat(warning.getDistance()).isEqualTo(4);
    assertThat(warning.getClosingSpeed()).isEqualTo(2);
    Event cleared = events.get(1);
    assertThat(cleared.getEncounter()).isEqualTo(warning.getEncounter());
    assertThat(cleared.getSeq()).isEqualTo(1);
    assertThat(cleared.getStarted()).isEqualTo(warning.getTime());
    assertThat(cleared.getMinTimeToContact()).isZero();
    assertThat(Micros.of(cleared.getMinTime())).isEqualTo(micros(4.75));
  }

  @Test
  void aBodyThatStopsInTimeClearsAtOnceThoughItIsCellsAway() {
    List<Event> events =
        warnings(
            eventsOf(
                SCENE,
                at(0, "p", 20.5, 0),
                at(0, "a", 0, 0),
                at(1, "a", 8, 0),
                at(2, "a", 8, 0),
                at(3, "a", 8, 0)));
    assertThat(brief(events)).containsExactly("WARNING 0.500", "CLEARED 1.000 APART");
    assertThat(events.get(1).getMinTimeToContact()).isCloseTo(1.5, within(1e-6));
  }

  @Test
  void pathsThatCrossAtDifferentTimesRaiseNothing() {
    assertThat(
            eventsOf(
                SCENE, at(0, "a", -4, 0), at(0, "b", 0, -8), at(2, "a", 4, 0), at(2, "b", 0, -2)))
        .isEmpty();
  }

  @Test
  void aLastPoseEndsAWarningAndRaisesNone() {
    assertThat(brief(warnings(eventsOf(SCENE, headOn(0, 4)))))
        .containsExactly("WARNING 2.750", "CLEARED 4.000 UNWATCHED");
    assertThat(warnings(eventsOf(SCENE, at(0, "a", 0, 0), at(2, "a", 2, 0), at(1, "b", 2, 0))))
        .isEmpty();
  }

  @Test
  void aLeapAwayClearsTheWarningWhereTheBodyWas() {
    assertThat(
            brief(
                warnings(
                    eventsOf(
                        SCENE,
                        at(0, "p", 5.5, 0),
                        at(1, "p", 500, 0),
                        at(0, "a", 0, 0),
                        at(2, "a", 4, 0)))))
        .containsExactly("WARNING 0.500", "CLEARED 1.000 APART");
  }

  @Test
  void aRuleWithoutWarnEndsTheWarning() {
    Scene slowIsSafe =
        scene(
            BALLS
                + "rules: [{between: ['*', '*'], slower_than: 1.5, near: 0.1}, {between: ['*', '*'], warn: 2s}]");
    assertThat(
            brief(
                warnings(
                    eventsOf(
                        slowIsSafe,
                        at(0, "p", 4, 0),
                        at(0, "a", 0, 0),
                        at(1, "a", 2, 0),
                        at(2, "a", 3, 0)))))
        .containsExactly("WARNING 0.000", "CLEARED 1.000 UNWATCHED");
  }

  @Test
  void warnsOfObstaclesWithinUprightLimits() {
    String wall =
        BALLS
            + """
        obstacles: {beam: {shape: {type: box, size: [1, 9, 1], position: [20.5, 0, 2.5]}}}
        rules: [{between: [ball, obstacle], warn: {ahead: 5s, within: {horizontal: 2, vertical: %s}}}]
        """;
    ReceivedPose[] poses =
        IntStream.range(0, 9)
            .mapToObj(time -> at(time, "a", 2 * time, 0))
            .toArray(ReceivedPose[]::new);
    assertThat(brief(eventsOf(scene(wall.formatted(2.1)), poses)))
        .containsExactly("WARNING 3.875", "CLEARED 8.000 UNWATCHED");
    assertThat(eventsOf(scene(wall.formatted(1.7)), poses)).isEmpty();
  }

  @Test
  void aSmoothedBodyIsProjectedByItsEstimateAndNotByItsJitter() {
    String jittery =
        "models: {tag: {match: '*', smooth: %s, hold: 9s, shape: {type: sphere, radius: 0.25}}}\n"
            + "rules: [{between: [tag, tag], warn: 2s}]";
    List<ReceivedPose> poses = new ArrayList<>(List.of(at(2, "beside", 4, 1.5)));
    for (int step = 0; step < 60; step++) {
      poses.add(at(step / 10.0, "a", step / 10.0, step % 2 * 0.1));
    }
    ReceivedPose[] all = poses.toArray(ReceivedPose[]::new);
    assertThat(warnings(eventsOf(scene(jittery.formatted("0")), all))).isNotEmpty();
    assertThat(warnings(eventsOf(scene(jittery.formatted("1s")), all))).isEmpty();
  }

  @Test
  void aChangedSceneClearsAnOpenWarningAndRaisesItAnew() {
    PlainStages stages = new PlainStages(SCENE, 2, null);
    stages.accept(headOn(0, 3));
    stages.restoreWith(scene(WARNED.replace("warn: 2s", "warn: 3s")), 2);
    stages.accept(headOn(4, 8));
    assertThat(brief(warnings(stages.finish())))
        .containsExactly(
            "WARNING 2.750", "CLEARED 3.500 RECONFIGURED", "WARNING 3.500", "CLEARED 5.300 APART");
  }

  @Test
  void theBackstopClearsAWarningWhoseNextSpanIsLost() {
    PlainStages stages = new PlainStages(SCENE, 2, null);
    stages.lost = span -> span.projection() != null && span.start() >= micros(4);
    stages.accept(headOn(0, 8));
    assertThat(brief(warnings(stages.finish())))
        .containsExactly("WARNING 2.750", "CLEARED 4.000 UNWATCHED");
  }

  @Test
  void boundsGrowOnlyAlongTheDirectionOfTravel() {
    PlainStages stages = new PlainStages(SCENE, 2, null);
    stages.accept(
        at(0, "a", 0, 0), at(1, "a", 9, 0), at(0, "p-beside", 20, 2), at(0, "p-behind", -2, 0));
    stages.finish();
    assertThat(stages.count(Tally.CANDIDATE_PAIRS)).isZero();
  }

  @Test
  void aRuleThatAnotherHidesIsPointedOut() {
    assertThat(
            scene(
                    BALLS
                        + "rules: [{between: ['*', '*'], warn: 2s}, {between: [ball, fast], near: 1}]")
                .warnings())
        .anyMatch(warning -> warning.contains("rules[1]: never used, since rules[0] comes first"));
  }

  @Test
  void warningsChangeNoEncounterAndDependOnNeitherOrderNorCellsNorRestores() {
    String smoothed = BALLS.replace("reaction_time: 1s", "reaction_time: 1s, smooth: 1s");
    Scene warned = scene(WARNED.replace(BALLS, smoothed));
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      ReceivedPose[] poses = wanderers(random).toArray(ReceivedPose[]::new);
      List<Event> undisturbed = eventsOf(warned, poses);
      PlainStages stages = new PlainStages(warned, 2 + 9 * random.nextDouble(), random);
      for (ReceivedPose pose : poses) {
        if (random.nextInt(10) == 0) {
          stages.advance(pose.time() - 1);
        } else if (random.nextInt(60) == 0) {
          stages.checkpointAndRestore();
        }
        stages.accept(pose);
      }
      assertThat(warnings(undisturbed)).hasSizeGreaterThan(50);
      assertThat(stages.finish()).as("seed %d", seed).isEqualTo(undisturbed);
      assertThat(stages.backstops()).isZero();
      assertThat(stages.keys()).isZero();
      assertThat(undisturbed)
          .filteredOn(event -> !isWarning(event))
          .isEqualTo(eventsOf(scene(smoothed), poses));
    }
  }

  /** A span that a cheap test of bounds wrongly drops leaves its chain to the backstop. */
  @Test
  void theWiderHysteresisOfNoisyBodiesLosesNoSpan() {
    Scene noisy =
        scene(
            """
          models:
            tag: {match: 'p*', noise: 0.6, shape: {type: sphere, radius: 0.25}}
            robot: {match: '*', noise: 0.05, shape: {type: sphere, radius: 0.25}}
          rules: [{between: ['*', '*'], near: 0.2, warn: {ahead: 1s, within: 0.1}}]
          """);
    int warnings = 0;
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(seed);
      ReceivedPose[] poses = wanderers(random).toArray(ReceivedPose[]::new);
      PlainStages stages = new PlainStages(noisy, 2 + 9 * random.nextDouble(), random);
      stages.accept(poses);
      List<Event> events = stages.finish();

      warnings += warnings(events).size();
      assertThat(stages.backstops()).as("seed %d", seed).isZero();
      assertThat(events).isEqualTo(eventsOf(noisy, poses));
    }
    assertThat(warnings).isGreaterThan(100);
  }

  private static List<Event> warnings(List<Event> events) {
    return events.stream().filter(WarningsTest::isWarning).toList();
  }

  private static boolean isWarning(Event event) {
    return event.getType() == EventType.WARNING || event.getType() == EventType.CLEARED;
  }
}
