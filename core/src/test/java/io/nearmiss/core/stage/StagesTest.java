package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.PlainStages.eventsOf;
import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Balls of radius 0.25 and margin 0.25: near at 1 m between centres, colliding at 0.5 m. */
class StagesTest {
  static final String BALLS =
      """
      max_gap: 2s
      models:
        parked: {match: "p*", hold: 10s, max_speed: 5, shape: {type: sphere, radius: 0.25}}
        fast: {match: "f*", reaction_time: 1s, shape: {type: sphere, radius: 0.25}}
        ball: {match: "*", shape: {type: sphere, radius: 0.25}}
      """;
  private static final Scene SCENE = scene(BALLS);

  @Test
  void aFrameTurnsAndShiftsItsPosesOntoItsSite() {
    Scene framed =
        scene(
            BALLS
                + "frames: {vendor: {site: floor, position: [40, 0, 0], yaw: 1.5707963267948966}}");

    List<Event> events =
        eventsOf(framed, at(0, "a", 2, 1, "vendor", "", ""), at(0, "b", 39, 2.9, "floor", "", ""));

    assertThat(events.get(0).getSite()).isEqualTo("floor");
    assertThat(events.get(0).getDistance()).isEqualTo(0.4);
    assertThat(events.get(0).getPointA().getY()).isEqualTo(2.25);
  }

  @Test
  void bodiesThatPassThroughEachOtherBetweenPosesCollide() {
    List<Event> events =
        eventsOf(SCENE, at(0, "b", 5, 0), at(0, "a", -5, 0), at(1, "a", 5, 0), at(1, "b", -5, 0));

    assertThat(brief(events))
        .containsExactly(
            "NEAR_MISS 0.450", "COLLISION 0.475", "SEPARATED 0.530 APART", "ENDED 0.555 APART");
    assertThat(events).extracting(Event::getSeq).containsExactly(0, 1, 2, 3);
    Event first = events.get(0);
    assertThat(first.getA()).isEqualTo("a");
    assertThat(first.getDistance()).isCloseTo(0.5, within(1e-4));
    assertThat(first.getThreshold()).isEqualTo(0.5);
    assertThat(first.getPointA().getX()).isCloseTo(-0.25, within(1e-4));
    assertThat(first.getPointB().getX()).isCloseTo(0.25, within(1e-4));
    assertThat(first.getNormal()).isEqualTo(new Vector(1.0, 0.0, 0.0));
    assertThat(first.getClosingSpeed()).isCloseTo(20, within(1e-6));
    assertThat(first.getHeld()).isFalse();
    Event last = events.get(3);
    assertThat(last.getClosingSpeed()).isCloseTo(-20, within(1e-6));
    assertThat(last.getStarted()).isEqualTo(first.getTime());
    assertThat(last.getCollided()).isTrue();
    assertThat(last.getMinDistance()).isCloseTo(-0.5, within(1e-3));
    assertThat(last.getMinTime().toEpochMilli()).isBetween(499L, 500L);
    assertThat(last.getMinPoint().getX()).isCloseTo(0, within(1e-3));
  }

  @Test
  void aLonePoseIsHitAtTheOtherBodysSpeed() {
    List<Event> events =
        eventsOf(SCENE, at(0, "truck", -5, 0), at(0.95, "a", 0, 0), at(2, "truck", 5, 0));

    assertThat(events)
        .hasSize(4)
        .allSatisfy(event -> assertThat(event.getClosingSpeed()).isCloseTo(5, within(1e-6)));
  }

  @Test
  void anAlertLeavesAsSoonAsBothHaveReportedPastItWithNoWatermark() {
    PlainStages stages = new PlainStages(SCENE, 2, null);
    stages.accept(at(0, "a", 0, 0), at(0, "b", 3, 0), at(0, "silent", 0, 0.2), at(1, "a", 0, 0));
    stages.deliver();
    assertThat(stages.events).isEmpty();

    stages.accept(at(1, "b", 0.8, 0));
    stages.deliver();
    assertThat(brief(stages.events)).containsExactly("NEAR_MISS 0.909");
  }

  @Test
  void aLeapAwayEndsTheEncounterWhereTheBodyWas() {
    List<Event> events =
        eventsOf(SCENE, at(0, "p1", 0, 0), at(0, "p2", 0.4, 0), at(1, "p2", 500, 0));

    assertThat(brief(events))
        .containsExactly(
            "NEAR_MISS 0.000", "COLLISION 0.000", "SEPARATED 1.000 APART", "ENDED 1.000 APART");
    assertThat(events.get(3).getDistance()).isEqualTo(499.5);
    assertThat(events.get(0).getHeld()).isTrue();
  }

  @Test
  void twoThatLeapTogetherStayInOneEncounter() {
    assertThat(
            brief(
                eventsOf(
                    SCENE,
                    at(0, "p1", 0, 0),
                    at(0, "p2", 0.9, 0),
                    at(1, "p1", 500, 0),
                    at(1, "p2", 500.9, 0))))
        .containsExactly("NEAR_MISS 0.000", "ENDED 11.000 UNWATCHED");
  }

  @Test
  void changingSiteTogetherEndsOneEncounterBeforeItStartsTheNext() {
    assertThat(
            brief(
                eventsOf(
                    SCENE,
                    at(0, "p1", 0, 0),
                    at(0, "p2", 0.9, 0),
                    at(1, "p1", 0, 0, "upstairs", "", ""),
                    at(1, "p2", 0.9, 0, "upstairs", "", ""))))
        .containsExactly(
            "NEAR_MISS 0.000",
            "ENDED 1.000 UNWATCHED",
            "NEAR_MISS 1.000",
            "ENDED 11.000 UNWATCHED");
  }

  @Test
  void joiningAGroupEndsTheWatch() {
    assertThat(
            brief(
                eventsOf(
                    SCENE,
                    at(0, "p1", 0, 0, "", "", "truck"),
                    at(0, "p2", 0.9, 0),
                    at(1, "p2", 0.9, 0, "", "", "truck"))))
        .containsExactly("NEAR_MISS 0.000", "ENDED 1.000 UNWATCHED");
  }

  @Test
  void aThresholdThatShrinksEndsTheEncounterThoughThePairIsCellsApart() {
    assertThat(
            brief(
                eventsOf(
                    SCENE,
                    at(0, "p", 0, 9),
                    at(0, "f", -10, 0),
                    at(1, "f", 0, 0),
                    at(2, "f", 0, 0))))
        .containsExactly("NEAR_MISS 0.368", "ENDED 1.000 APART");
  }

  @Test
  void theEndOfTheWatchWinsATieWithAShrinkingThreshold() {
    assertThat(brief(eventsOf(SCENE, at(0, "p", 0, 9), at(0, "f", -10, 0), at(1, "f", 0, 0))))
        .containsExactly("NEAR_MISS 0.368", "ENDED 1.000 UNWATCHED");
  }

  @Test
  void idsAreOrderedByCodePoint() {
    String beyondPlane = Character.toString(0x1F916);
    String lastInPlane = Character.toString(0xFF21);
    List<Event> events = eventsOf(SCENE, at(0, beyondPlane, 0, 0), at(0, lastInPlane, 0.9, 0));

    assertThat(events).extracting(Event::getA).containsExactly(lastInPlane, lastInPlane);
  }

  @Test
  void theBackstopClosesAndRestartsAroundALostSpan() {
    PlainStages stages = new PlainStages(SCENE, 2, null);
    stages.lost = span -> span.start() == micros(1);
    for (int second = 0; second <= 3; second++) {
      stages.accept(at(second, "a", 0, 0), at(second, "b", 0.9, 0));
    }

    assertThat(brief(stages.finish()))
        .containsExactly(
            "NEAR_MISS 0.000", "ENDED 1.000 UNWATCHED", "NEAR_MISS 2.000", "ENDED 3.000 UNWATCHED");
    assertThat(stages.backstops()).isEqualTo(2);
  }

  @Test
  void eventsDependOnNeitherOrderNorWatermarksNorCellsNorRestores() {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      List<ReceivedPose> poses = wanderers(random);
      List<Event> undisturbed = eventsOf(SCENE, poses.toArray(ReceivedPose[]::new));

      PlainStages stages = new PlainStages(SCENE, 0.5 + 9 * random.nextDouble(), random);
      for (ReceivedPose pose : poses) {
        if (random.nextInt(10) == 0) {
          stages.advance(pose.time() - 1);
        } else if (random.nextInt(60) == 0) {
          stages.checkpointAndRestore();
        }
        stages.accept(pose);
      }

      assertThat(undisturbed).hasSizeGreaterThan(50);
      assertThat(stages.finish()).as("seed %d", seed).isEqualTo(undisturbed);
      assertThat(stages.backstops()).isZero();
      assertThat(stages.keys()).isZero();
    }
  }

  /** Bodies on a small floor, with gaps, leaps, and changes of site and group, often at once. */
  static List<ReceivedPose> wanderers(Random random) {
    List<ReceivedPose> poses = new ArrayList<>();
    for (String body : List.of("a", "b", "c", "f1", "p1", "p2", "p3", "p4")) {
      double x = 0;
      double y = 0;
      for (double time = 0; time < 40; time += 0.25 * (1 + random.nextInt(3))) {
        double step = random.nextInt(12) == 0 ? 6 : 0.5;
        x = 0.8 * x + step * random.nextGaussian();
        y = 0.8 * y + step * random.nextGaussian();
        time += random.nextInt(25) == 0 ? 2 + random.nextInt(12) : 0;
        String site = random.nextInt(15) == 0 ? "upstairs" : "";
        poses.add(at(time, body, x, y, site, "", random.nextInt(4) == 0 ? "convoy" : ""));
      }
    }
    poses.sort(Comparator.comparingLong(ReceivedPose::time));
    return poses;
  }

  static List<String> brief(List<Event> events) {
    return events.stream()
        .map(
            event ->
                String.format(
                        Locale.ROOT,
                        "%s %.3f %s",
                        event.getType(),
                        (double) Micros.of(event.getTime()) / 1e6,
                        event.getReason() == null ? "" : event.getReason())
                    .strip())
        .toList();
  }
}
