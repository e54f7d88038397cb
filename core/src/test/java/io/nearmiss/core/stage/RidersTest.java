package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A truck 2 m long and 1 m wide drives along y, though its tag gives no heading. */
class RidersTest {
  private static final String SCENE =
      """
      models:
        truck: {match: 't*', shape: {type: box, size: [2, 1, 2]}, heading: travel, carries: [person] %s}
        person: {match: '*', shape: {type: sphere, radius: 0.25} %s}
      """;

  /** Stands until 20 s, and then drives at 1 m/s. */
  private static double setsOff(double time) {
    return Math.max(0, time - 20);
  }

  private static DoubleUnaryOperator path(double... timesAndValues) {
    return time -> {
      int i = 0;
      while (i + 4 < timesAndValues.length && timesAndValues[i + 2] < time) {
        i += 2;
      }
      double share =
          Math.min(1, (time - timesAndValues[i]) / (timesAndValues[i + 2] - timesAndValues[i]));
      return timesAndValues[i + 1] + share * (timesAndValues[i + 3] - timesAndValues[i + 1]);
    };
  }

  private static List<Event> ended(
      double noise, DoubleUnaryOperator truckY, DoubleUnaryOperator x, DoubleUnaryOperator y) {
    String keys = noise == 0 ? "" : ", noise: " + noise;
    Random random = new Random(1);
    PlainStages stages = new PlainStages(scene(SCENE.formatted(keys, keys)), 2, random);
    for (int i = 0; i <= 200; i++) {
      double time = i / 5.0;
      stages.accept(
          at(
              time,
              "truck",
              noise * random.nextGaussian(),
              truckY.applyAsDouble(time) + noise * random.nextGaussian()),
          at(
              time,
              "pat",
              x.applyAsDouble(time) + noise * random.nextGaussian(),
              y.applyAsDouble(time) + noise * random.nextGaussian()));
      stages.advance(Poses.micros(time) - 1_000);
      stages.checkpointAndRestore();
    }
    return stages.finish().stream().filter(event -> event.getType() == EventType.ENDED).toList();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void oneWhoIsFirstSeenAboardRaisesNothingWhicheverWayTheTruckFaces(double noise) {
    assertThat(ended(noise, RidersTest::setsOff, time -> 0, time -> setsOff(time) - 0.7)).isEmpty();
    assertThat(ended(noise, time -> time, time -> 0, time -> time - 0.7)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void norDoesOneWhoBoardsWhileItStands(double noise) {
    assertThat(ended(noise, RidersTest::setsOff, path(0, 8, 8, 0), RidersTest::setsOff)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void oneWhoIsStruckIsNoRiderEvenIfCarriedAlong(double noise) {
    assertThat(ended(noise, time -> time, time -> 0, time -> Math.max(10, time + 0.3)))
        .extracting(Event::getCollided)
        .containsExactly(true);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void norIsOneWhoStoodInFrontOfIt(double noise) {
    DoubleUnaryOperator parks = path(0, -5, 5, 0, 20, 0, 40, 20);
    assertThat(ended(noise, parks, time -> 0, time -> 1.6))
        .extracting(Event::getCollided)
        .containsExactly(true);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void norIsOneWhoWalkedUpToItAndWasRunIntoAsItSetOff(double noise) {
    for (double speed : new double[] {0.15, 0.5, 1, 2}) {
      DoubleUnaryOperator lurches = path(0, -5, 5, 0, 20, 0, 20 + 0.8 / speed, 0.8);
      assertThat(ended(noise, lurches, path(0, 8, 8, 8, 16, 0), time -> 1.35))
          .as("at %s m/s", speed)
          .extracting(Event::getCollided)
          .containsExactly(true);
    }
  }

  @Test
  void norIsOneWhomItSwingsIntoAsItTurnsOnTheSpot() {
    Scene scene = scene(SCENE.formatted("", "").replace("heading: travel, ", ""));
    PlainStages stages = new PlainStages(scene, 2, null);
    for (int i = 0; i <= 100; i++) {
      double time = i / 5.0;
      double half = path(0, 0, 10, 0, 13, Math.PI / 2).applyAsDouble(time) / 2;
      stages.accept(
          new ReceivedPose(
              Poses.micros(time),
              "truck",
              0,
              0,
              0,
              0,
              0,
              Math.sin(half),
              Math.cos(half),
              "",
              "",
              "",
              RecordSource.inFile("test", 1)),
          at(time, "pat", 0, path(0, 5, 5, 0.9).applyAsDouble(time)));
    }
    assertThat(stages.finish()).extracting(Event::getType).contains(EventType.COLLISION);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void norIsItsDriverOnceOnFoot(double noise) {
    DoubleUnaryOperator parks = path(0, -5, 5, 0, 20, 0, 40, 20);
    for (double waitsAt : new double[] {1.3, 1.6, 5}) {
      assertThat(ended(noise, parks, time -> 0, path(0, -5, 5, 0, 8, 0, 13, waitsAt)))
          .as("waiting at %s", waitsAt)
          .extracting(Event::getCollided)
          .containsExactly(true);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void howeverFarItHadDrivenBeforeItsDriverSteppedInFrontOfIt(double noise) {
    for (double from : new double[] {-3, -3.3, -3.6, -3.9, -4.2}) {
      DoubleUnaryOperator parks = path(0, from, 5, 0, 20, 0, 40, 20);
      assertThat(ended(noise, parks, time -> 0, path(0, from, 5, 0, 8, 0, 13, 1.3)))
          .as("from %s", from)
          .extracting(Event::getCollided)
          .containsExactly(true);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.15})
  void oneWhoComesNearAndGoesAwayIsTold(double noise) {
    assertThat(ended(noise, time -> 0, path(0, 8, 7, 1.45, 9, 1.45, 16, 8), time -> 0))
        .extracting(Event::getCollided)
        .containsExactly(false);
  }
}
