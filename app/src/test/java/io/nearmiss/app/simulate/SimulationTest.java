package io.nearmiss.app.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
  private static final long START = 1_700_000_000_000_000L;

  private static Simulation standard(Scenario scenario, long seed) {
    return Simulation.of(scenario, scenario.defaultBodies(), 10, seed, START);
  }

  private static List<Pose> poses(Simulation simulation, int count) {
    return Stream.generate(simulation::next).limit(count).toList();
  }

  @ParameterizedTest
  @EnumSource
  void theSeedDecidesThePoses(Scenario scenario) {
    assertThat(poses(standard(scenario, 1), 2_000))
        .isEqualTo(poses(standard(scenario, 1), 2_000))
        .isNotEqualTo(poses(standard(scenario, 2), 2_000));
  }

  @ParameterizedTest
  @CsvSource({"WAREHOUSE, 1", "WAREHOUSE, 4", "WAREHOUSE, 200", "DRONES, 10"})
  void everyBodyReportsAtTheRateAndAtItsOwnMoment(Scenario scenario, int rate) {
    List<Pose> poses = poses(Simulation.of(scenario, 20, rate, 1, START), 100);

    assertThat(poses.stream().map(Pose::getTime)).isSorted();
    assertThat(poses.stream().map(Pose::getTime).distinct()).hasSizeGreaterThan(90);
    for (int i = 20; i < poses.size(); i++) {
      assertThat(poses.get(i).getBody()).isEqualTo(poses.get(i - 20).getBody());
      assertThat(Duration.between(poses.get(i - 20).getTime(), poses.get(i).getTime()))
          .isCloseTo(Duration.ofSeconds(1).dividedBy(rate), Duration.ofNanos(1_000));
    }
  }

  @ParameterizedTest
  @EnumSource
  void fleetsOfEverySmallSizeHaveThatManyBodies(Scenario scenario) {
    for (int size = 1; size <= 120; size++) {
      assertThat(
              poses(Simulation.of(scenario, size, 10, size, START), 2 * size).stream()
                  .map(Pose::getBody)
                  .distinct())
          .hasSize(size);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theAreaGrowsWithTheFleet(Scenario scenario) {
    assertThat(area(scenario, 6_000) / area(scenario, 600)).isCloseTo(10, withinPercentage(25));
  }

  private static double area(Scenario scenario, int bodies) {
    List<Pose> poses = poses(Simulation.of(scenario, bodies, 10, 1, START), bodies);
    DoubleSummaryStatistics x = poses.stream().mapToDouble(Pose::getX).summaryStatistics();
    DoubleSummaryStatistics y = poses.stream().mapToDouble(Pose::getY).summaryStatistics();
    return (x.getMax() - x.getMin()) * (y.getMax() - y.getMin());
  }

  @Test
  void warehouseTrafficKeepsFlowingAndPassesThroughNothing() {
    FleetMeasurements survey = new FleetMeasurements(standard(Scenario.WAREHOUSE, 1), 50 * 6_000);

    assertThat(survey.leastGapToObstacles).isPositive();
    assertThat(survey.leastGaps.values()).allMatch(gap -> gap > -0.2).anyMatch(gap -> gap < 0);
    assertThat(survey.topSpeed).isBetween(1.5, 2.1);
    assertThat(survey.shareMoving).isGreaterThan(0.6);
  }

  @Test
  void dronesFlySmoothlyAndHitNothingFixed() {
    FleetMeasurements survey = new FleetMeasurements(standard(Scenario.DRONES, 1), 48 * 3_000);

    assertThat(survey.leastGapToObstacles).as("standing on a pad").isBetween(-0.002, 0.002);
    assertThat(survey.topSpeed).isBetween(13.0, 14.1);
    assertThat(survey.shareMoving).isGreaterThan(0.6);
  }

  @ParameterizedTest
  @EnumSource
  void theFirstTenSecondsHoldACollisionAndACloseCall(Scenario scenario) {
    for (int seed = 0; seed < 10; seed++) {
      FleetMeasurements survey =
          new FleetMeasurements(standard(scenario, seed), scenario.defaultBodies() * 100);

      // A drone moves a metre between poses, and the survey does not interpolate.
      double touching = scenario == Scenario.DRONES ? 0.5 : 0;
      assertThat(survey.leastGaps.values())
          .as("seed %d", seed)
          .hasSizeGreaterThan(1)
          .anyMatch(gap -> gap < touching);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theFileHoldsExactlyThePoses(Scenario scenario) throws IOException {
    StringWriter csv = new StringWriter();

    long count = PoseCsv.write(standard(scenario, 1), Duration.ofSeconds(4), csv, poses -> {});

    assertThat(count).isEqualTo(scenario.defaultBodies() * 40L);
    assertThat(csv.toString().lines().skip(1).map(SimulationTest::parse).toList())
        .isEqualTo(poses(standard(scenario, 1), (int) count));
  }

  private static Pose parse(String row) {
    String[] cells = row.split(",", -1);
    Double[] n = Stream.of(cells).skip(2).limit(7).map(Double::valueOf).toArray(Double[]::new);
    Instant time = Instant.EPOCH.plus(Long.parseLong(cells[0].replace(".", "")), ChronoUnit.MICROS);
    return new Pose(time, cells[1], n[0], n[1], n[2], n[3], n[4], n[5], n[6], "", cells[9], "");
  }

  private static Simulation startingNow() {
    return Simulation.of(
        Scenario.WAREHOUSE, 20, 10, 1, Instant.EPOCH.until(Instant.now(), ChronoUnit.MICROS));
  }

  @Test
  void aLiveFeedHandsOverEveryPoseAndNoneEarly() {
    List<Duration> delays = new ArrayList<>();

    LiveFeed.run(
        startingNow(),
        pose -> delays.add(Duration.between(pose.getTime(), Instant.now())),
        Duration.ofMillis(300));

    assertThat(delays).hasSize(60).noneMatch(Duration::isNegative);
  }

  @Test
  void anInterruptEndsALiveFeed() {
    List<Pose> fed = new ArrayList<>();

    LiveFeed.run(
        startingNow(),
        pose -> {
          fed.add(pose);
          Thread.currentThread().interrupt();
        },
        null);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(fed).hasSize(1);
  }
}
