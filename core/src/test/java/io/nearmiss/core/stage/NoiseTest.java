package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.PlainStages.eventsOf;
import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Balls of radius 0.25, which touch at 0.5 m between centres and are near at 1 m. */
class NoiseTest {
  private static Scene balls(double noise) {
    return scene(
        "models: {ball: {match: '*', shape: {type: sphere, radius: 0.25}, margin: 0.25, noise: %s}}"
            .formatted(noise));
  }

  /** One ball stands at the origin, and the other moves along x. Both report at 5 Hz. */
  private static ReceivedPose[] pair(DoubleUnaryOperator x, int seconds, double noise, long seed) {
    Random random = new Random(seed);
    List<ReceivedPose> poses = new ArrayList<>();
    for (int i = 0; i <= 5 * seconds; i++) {
      double time = i / 5.0;
      poses.add(at(time, "amr-1", noise * random.nextGaussian(), noise * random.nextGaussian()));
      double wild = random.nextInt(100) == 0 ? 2 : 0;
      poses.add(
          at(
              time + 0.07,
              "amr-10",
              x.applyAsDouble(time + 0.07) + noise * random.nextGaussian(),
              wild + noise * random.nextGaussian()));
    }
    return poses.toArray(ReceivedPose[]::new);
  }

  private static List<EventType> types(List<Event> events) {
    return events.stream().map(Event::getType).toList();
  }

  @Test
  void standingNearIsOneNearMissAndStandingClearIsNone() {
    for (int seed = 0; seed < 5; seed++) {
      assertThat(types(eventsOf(balls(0.15), pair(time -> 0.9, 120, 0.15, seed))))
          .containsExactly(EventType.NEAR_MISS, EventType.ENDED);
      assertThat(eventsOf(balls(0.15), pair(time -> 1.5, 120, 0.15, seed))).isEmpty();
    }
  }

  @Test
  void aCollisionIsFoundOnceAndOnTime() {
    for (int seed = 0; seed < 20; seed++) {
      List<Event> events = eventsOf(balls(0.15), pair(time -> time - 10, 20, 0.15, seed));
      assertThat(types(events))
          .containsExactly(
              EventType.NEAR_MISS, EventType.COLLISION, EventType.SEPARATED, EventType.ENDED);
      assertThat((double) Micros.of(events.get(1).getTime())).isCloseTo(9.5e6, within(0.3e6));
      assertThat(events.get(1).getUncertainty()).isBetween(0.03, 0.15);
    }
  }

  @Test
  void aContactCannotHideInErrorThatDoesNotAverageOut() {
    // Steady positions with a stated noise of 0.4 m are 0.9 m apart, past the threshold of 0.5 m.
    ReceivedPose[] steady =
        IntStream.range(0, 100)
            .boxed()
            .flatMap(i -> Stream.of(at(i / 5.0, "a", 0.01 * i, 0), at(i / 5.0, "b", 0.01 * i, 1.4)))
            .toArray(ReceivedPose[]::new);
    assertThat(types(eventsOf(balls(0.4), steady)))
        .containsExactly(EventType.NEAR_MISS, EventType.ENDED);
    assertThat(eventsOf(balls(0.04), steady)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0.04, 0", "0.05, 1", "0.5, 1"})
  void eventsAreHeldBackForNoLongerThanIsStated(double noise, double most) {
    PlainStages stages = new PlainStages(balls(noise), 2, null);
    for (ReceivedPose pose : pair(time -> time - 10, 20, 0.001, 1)) {
      int before = stages.events.size();
      stages.accept(pose);
      stages.advance(pose.time() - 1_000);
      for (Event event : stages.events.subList(before, stages.events.size())) {
        // A motion is known only at the next pose that is no outlier.
        assertThat(pose.time() - Micros.of(event.getTime())).isLessThan(micros(most + 0.41));
      }
    }
    assertThat(types(stages.events)).contains(EventType.COLLISION, EventType.ENDED);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.02, 0.15})
  void watermarksRestoresAndNewScenesLoseNothing(double noise) {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      ReceivedPose[] poses =
          Stream.of(pair(time -> 1.5 * Math.sin(time / 2), 40, noise, seed))
              .filter(
                  pose ->
                      (pose.time() / 1_000_000 + pose.body().length()) % 13 > 2
                          || random.nextInt(10) == 0)
              .toArray(ReceivedPose[]::new);
      PlainStages plain = new PlainStages(balls(noise), 2, null);
      plain.accept(poses);
      PlainStages live = new PlainStages(balls(noise), 2, random);
      PlainStages changed = new PlainStages(balls(noise), 2, random);
      for (ReceivedPose pose : poses) {
        live.accept(pose);
        changed.accept(pose);
        if (random.nextInt(3) == 0) {
          live.advance(pose.time() - 1_000);
          changed.advance(pose.time() - 1_000);
        }
        if (random.nextInt(10) == 0) {
          live.checkpointAndRestore();
        }
        if (random.nextInt(60) == 0) {
          changed.restoreWith(balls(noise), 1 + random.nextInt(5));
        }
      }
      assertThat(live.finish()).isNotEmpty().isEqualTo(plain.finish());
      assertThat(live.statuses).containsExactlyInAnyOrderElementsOf(plain.statuses);
      assertThat(collisionTimes(changed.finish())).containsAll(collisionTimes(plain.events));
      assertThat(changed.count(Tally.POSES_USED)).isEqualTo(poses.length);
      assertThat(live.backstops() + changed.backstops() + live.keys()).isZero();
    }
  }

  @Test
  void aBodyThatComesBackTurnedIsHeldWhetherOrNotItWasKnownToBeLost() {
    Scene scene =
        scene(
            "models: {ball: {match: '*', shape: {type: sphere, radius: 0.25}, noise: 0.02, hold: 2s,"
                + " hold_when: still}}");
    ReceivedPose turned =
        new ReceivedPose(
            micros(3), "a", 0, 0, 0, 0, 0, 1, 0, "", "", "", RecordSource.inFile("test", 1));
    for (double watermark : new double[] {0, 2.5}) {
      PlainStages stages = new PlainStages(scene, 2, null);
      stages.accept(at(0, "a", 0, 0));
      stages.advance(micros(watermark));
      stages.accept(turned, at(4, "b", 0.4, 0));
      assertThat(types(stages.finish())).as("at %s", watermark).contains(EventType.COLLISION);
    }
  }

  private static List<Long> collisionTimes(List<Event> events) {
    return events.stream()
        .filter(event -> event.getType() == EventType.COLLISION)
        .map(event -> event.getTime().toEpochMilli())
        .toList();
  }
}
