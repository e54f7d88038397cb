package io.nearmiss.core.estimate;

import static io.nearmiss.core.stage.Poses.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimatorTest {
  private static final double STEP = 0.2;

  private static List<ReceivedPose> along(
      DoubleUnaryOperator x, int poses, double noise, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, poses)
        .mapToObj(
            i ->
                at(
                    i * STEP,
                    "tag",
                    x.applyAsDouble(i * STEP) + noise * random.nextGaussian(),
                    noise * random.nextGaussian()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<Estimate> estimates(List<ReceivedPose> poses, double noise, int later) {
    Estimator estimator = new Estimator(noise, poses.get(0));
    return IntStream.range(0, poses.size())
        .mapToObj(
            i ->
                estimator.next(
                    poses.get(i),
                    queueOf(poses.subList(i + 1, Math.min(poses.size(), i + 1 + later)))))
        .toList();
  }

  private static PoseQueue queueOf(List<ReceivedPose> poses) {
    PoseQueue queue = new PoseQueue();
    poses.forEach(queue::add);
    return queue;
  }

  private static DoubleStream errors(List<Estimate> estimates, DoubleUnaryOperator x) {
    return IntStream.range(0, estimates.size())
        .mapToDouble(
            i ->
                estimates
                    .get(i)
                    .position()
                    .minus(new Vector3(x.applyAsDouble(i * STEP), 0, 0))
                    .length());
  }

  private static double rootMeanSquare(DoubleStream values) {
    return Math.sqrt(values.map(value -> value * value).average().orElseThrow());
  }

  @ParameterizedTest
  @CsvSource({"0, 0.15", "1.4, 0.15", "25, 0.15", "1.4, 0.6"})
  void itHalvesTheNoiseAndKnowsWhatIsLeft(double speed, double noise) {
    DoubleUnaryOperator x = time -> speed * time;
    List<Estimate> estimates = estimates(along(x, 2_000, noise, 1), noise, 4);
    double error = rootMeanSquare(errors(estimates, x)) / Math.sqrt(2);
    assertThat(error).isLessThan(noise / 2);
    assertThat(rootMeanSquare(estimates.stream().mapToDouble(Estimate::positionError)))
        .isBetween(0.8 * error, 2 * error);
    assertThat(
            rootMeanSquare(
                estimates.stream().skip(10).mapToDouble(each -> each.velocity().x() - speed)))
        .isLessThan(0.05 + noise / 5);
  }

  @Test
  void aStepOutAndBackIsNotSmoothedAway() {
    DoubleUnaryOperator x = time -> Math.max(0, 1.4 - 1.4 * Math.abs(time - 20));
    for (int seed = 0; seed < 30; seed++) {
      assertThat(estimates(along(x, 150, 0.15, seed), 0.15, 4).get(100).position().x())
          .isCloseTo(1.4, within(0.45));
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0.15, 4", "1, 0.15, 4", "2, 0.15, 4", "40, 0.15, 4", "40, 0.02, 0"})
  void anOutlierIsPassedOverWhereverItFalls(int place, double noise, int later) {
    DoubleUnaryOperator x = time -> time;
    for (int seed = 0; seed < 30; seed++) {
      List<ReceivedPose> poses = along(x, 60, noise, seed);
      poses.set(place, at(place * STEP, "tag", place * STEP, 2.5));
      List<Estimate> estimates = estimates(poses, noise, later);
      assertThat(estimates.get(place).outlier()).isTrue();
      assertThat(errors(estimates, x).max().orElseThrow()).isLessThan(6 * noise);
    }
  }

  @ParameterizedTest
  @CsvSource({"0.15, 4, 0", "0.02, 0, 1"})
  void aBodyThatIsReallyElsewhereIsFollowed(double noise, int later, int posesLost) {
    DoubleUnaryOperator x = time -> time < 9.9 ? 0 : 30;
    List<Estimate> estimates = estimates(along(x, 80, noise, 1), noise, later);
    assertThat(errors(estimates, x).skip(50 + posesLost).max().orElseThrow()).isLessThan(4 * noise);
  }

  @Test
  void twoOutliersThatDisagreeAreNoJump() {
    List<ReceivedPose> poses = along(time -> time, 60, 0.02, 1);
    poses.set(30, at(6, "tag", 6, 2.5));
    poses.set(31, at(6.2, "tag", 6.2, -2.9));
    assertThat(errors(estimates(poses, 0.02, 0), time -> time).max().orElseThrow()).isLessThan(0.2);
  }

  @Test
  void soIsOneThatStandsThereAndRepeatsItself() {
    DoubleUnaryOperator x = time -> time < 9.9 ? 0 : 30;
    assertThat(errors(estimates(along(x, 80, 0, 1), 0.02, 0), x).skip(52).max().orElseThrow())
        .isLessThan(0.01);
  }

  @Test
  void driftIsNotTakenToAverageOut() {
    List<ReceivedPose> drifting = along(time -> Math.sin(time / 20), 500, 0.1, 1);
    assertThat(estimates(drifting, 1, 4).get(400).positionError()).isBetween(0.9, 1.0);
  }
}
