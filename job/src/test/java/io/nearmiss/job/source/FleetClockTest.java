package io.nearmiss.job.source;

import static io.nearmiss.job.source.Rig.LATENESS;
import static io.nearmiss.job.source.Rig.STEP;
import static io.nearmiss.job.source.Rig.WALL_START;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FleetClockTest {
  private static final long HOUR = 3_600_000;
  private static final int BUDGET = ReadAhead.MOST_MARKS * ReadAhead.POSES_PER_MARK;

  private final Rig rig = new Rig(4);

  @Test
  void emptyPartitionsDoNotDelayTime() {
    rig.play(0, 10_000, this::fleet);

    assertThat(rig.fleetTime).isBetween(10_000 - 4 * STEP, 10_000L);
  }

  @Test
  void aThousandPartitionsOfOneBodyOrNoneKeepTimeAsWell() {
    Rig wide = new Rig(1_000);
    wide.play(
        0,
        5_000,
        time -> {
          // Each of 700 bodies reports twice a second, and a tenth of them in any one step.
          for (int body = (int) (time / STEP % 10); body < 700; body += 10) {
            wide.append(body, "amr-" + body, time);
          }
        });

    assertThat(wide.late).isEmpty();
    assertThat(wide.fleetTime).isBetween(5_000 - 4 * STEP, 5_000L);
  }

  @Test
  void timeStopsWithTheInput() {
    rig.play(0, 1_000, this::fleet);
    rig.rest(60_000);

    assertThat(rig.fleetTime).isEqualTo(1_000 - STEP);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void afterAStallEveryProducerHasTheLatenessToDeliverItsBacklog(int stragglersPartition) {
    rig.play(0, 5_000, this::fleet);
    rig.rest(60_000);
    for (long time = 5_000; time < 65_000; time += STEP) {
      fleet(time);
    }
    rig.rest(LATENESS - 2 * STEP);
    for (long time = 4_000; time < 65_000; time += STEP) {
      rig.append(stragglersPartition, "straggler", time);
    }
    rig.rest(2 * LATENESS);

    assertThat(rig.late).isEmpty();
    assertThat(rig.fleetTime).isEqualTo(65_000 - STEP);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 4_000, 5_000})
  void soItHasWhenTheBacklogIsReadLongAfterwards(long resumedAt) {
    long stall = WALL_START - HOUR;
    for (long time = resumedAt; time < 65_000; time += STEP) {
      long appendedAt = stall + (time < 5_000 ? time : 65_000);
      rig.append(0, "a", time, appendedAt);
      rig.append(0, "b", time, appendedAt);
    }
    for (long time = 4_000; time < 65_000; time += STEP) {
      rig.append(0, "straggler", time, stall + 65_000 + LATENESS - 2 * STEP);
    }
    rig.readAtMost(0, 100);
    rig.rest(2 * LATENESS);

    assertThat(rig.late).isEmpty();
    assertThat(rig.fleetTime).isEqualTo(65_000 - STEP);
  }

  @Test
  void aBacklogTooLargeToWaitForIsReadAtFullSpeed() {
    int poses = 8 * BUDGET;
    for (int i = 0; i < poses; i++) {
      rig.append(i % 2, "b" + i % 4, i, WALL_START - HOUR);
    }
    rig.rest((poses / 20_000 + 5) * STEP);

    assertThat(rig.hasReadAll()).isTrue();
    assertThat(rig.late).isEmpty();
    assertThat(rig.mostAhead).isLessThan(BUDGET + 50_000);
  }

  @Test
  void aPartitionWithUnreadRecordsHoldsTimeHoweverLongItIsQuiet() {
    rig.readAtMost(3, 0);
    rig.append(3, "unread", 0);
    rig.play(0, 60_000, this::fleet);
    rig.readAtMost(3, 1);
    rig.play(60_000, 61_000, this::fleet);

    assertThat(rig.late).isEmpty();
    assertThat(rig.fleetTime).isGreaterThan(60_000);
  }

  @Test
  void aQuietPartitionIsNotPassedOverUnlessTheBrokerConfirmsIt() {
    rig.play(0, 5_000, this::fleet);
    rig.brokerAnswers = false;
    rig.play(5_000, 60_000, this::fleet);

    assertThat(rig.fleetTime).isLessThan(5_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void oneClockAheadHarmsNobodyEvenAcrossAStall(int itsPartition) {
    for (long start = 0; start < 20_000; start += 10_000) {
      rig.play(
          start,
          start + 10_000,
          time -> {
            rig.append(itsPartition, "fast", time + 6_000);
            fleet(time);
          });
      rig.rest(20_000);
    }

    assertThat(rig.late).isEmpty();
    assertThat(rig.fleetTime).isEqualTo(20_000 - STEP);
  }

  @Test
  void oneWildPoseMovesNothing() {
    rig.play(0, 5_000, this::fleet);
    rig.append(2, "wild", 5_000);
    rig.append(2, "wild", 100 * HOUR);
    rig.rest(20_000);

    assertThat(rig.fleetTime).isEqualTo(5_000 - STEP);
  }

  @Test
  void manyClocksAheadOfTheBrokersHarmNobody() {
    rig.play(
        WALL_START,
        WALL_START + 10_000,
        time -> {
          rig.append(2, "fast", time + 6_000);
          rig.append(2, "faster", time + 7_000);
          fleet(time);
        });

    assertThat(rig.late).isEmpty();
    assertThat(rig.fleetTime).isGreaterThan(WALL_START + 9_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -HOUR})
  void aStuckClockHoldsNobodyBack(long stuckAt) {
    rig.play(
        0,
        20_000,
        time -> {
          rig.append(2, "stuck", stuckAt);
          rig.append(0, "a", time);
        });

    assertThat(rig.fleetTime).isGreaterThan(19_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void theLastBodyToReportCarriesTimeOn(int othersPartition) {
    rig.play(
        0,
        20_000,
        time -> {
          rig.append(0, "a", time);
          if (time < 10_000) {
            rig.append(othersPartition, "parked", time);
          }
        });

    assertThat(rig.fleetTime).isGreaterThan(19_000);
  }

  @Test
  void soItDoesWhenARecordingComesAllAtOnce() {
    rig.append(1, "parked", 0);
    for (long time = 0; time <= 30_000; time += 1_000) {
      rig.append(0, "a", time);
    }
    rig.rest(2 * LATENESS);

    assertThat(rig.fleetTime).isEqualTo(30_000);
  }

  @Test
  void aBodyFarAheadInABacklogIsReadToItsEnd() {
    rig.readAtMost(1, 10);
    for (long time = 0; time < 4L * BUDGET; time++) {
      rig.append(0, "a", time * 10, WALL_START - HOUR);
      if (time < 2_000) {
        rig.append(1, "b", time, WALL_START - HOUR);
      }
    }
    rig.rest(30_000);

    assertThat(rig.hasReadAll()).isTrue();
  }

  @Test
  void catchingUpOverUnevenPartitionsKeepsFewPosesAheadAndLosesNoTime() {
    for (long time = 0; time < HOUR; time += 100) {
      for (int body = 0; body < 45; body++) {
        rig.append(
            body < 30 ? 0 : body < 44 ? 1 : 2, "b" + body % 2, time, WALL_START - 2 * HOUR + time);
      }
    }
    int stepsForTheFullest = 30 * 36_000 / 10_000;
    rig.rest((stepsForTheFullest + 10) * STEP);

    assertThat(rig.hasReadAll()).isTrue();
    assertThat(rig.late).isEmpty();
    assertThat(rig.mostAhead).isLessThan(BUDGET + 50_000);
  }

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noPoseWithinTheLatenessIsEverLate(int seed) {
    record Delivery(long at, int partition, String body, long time) {}
    Random random = new Random(seed);
    List<Delivery> deliveries = new ArrayList<>();
    for (int body = 0, bodies = 1 + random.nextInt(6); body < bodies; body++) {
      int partition = random.nextInt(4);
      long delay = random.nextLong(LATENESS / STEP) * STEP;
      long period = STEP * (1 + random.nextInt(100));
      for (long time = 0, end = random.nextLong(60_000); time < end; time += period) {
        deliveries.add(new Delivery(time + delay, partition, "b" + body, time));
      }
    }
    rig.play(
        0,
        70_000,
        now -> {
          if (random.nextInt(40) == 0) {
            rig.readAtMost(random.nextInt(4), random.nextInt(3));
          }
          deliveries.stream()
              .filter(each -> each.at() == now)
              .forEach(each -> rig.append(each.partition(), each.body(), each.time()));
        });
    IntStream.range(0, 4).forEach(partition -> rig.readAtMost(partition, 10_000));
    rig.rest(2 * LATENESS);

    assertThat(rig.late).isEmpty();
    long last = deliveries.stream().mapToLong(Delivery::time).max().orElseThrow();
    assertThat(rig.fleetTime).isBetween(last - 10_000, last);
  }

  private void fleet(long time) {
    rig.append(0, "a", time);
    rig.append(0, "b", time);
    rig.append(1, "c", time);
  }
}
