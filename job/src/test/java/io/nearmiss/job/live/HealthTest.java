package io.nearmiss.job.live;

import static io.nearmiss.job.source.ReaderReport.NEVER;
import static io.nearmiss.schemas.StatusType.HEARTBEAT;
import static io.nearmiss.schemas.StatusType.STALLED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.job.source.ReaderReport;
import io.nearmiss.schemas.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A monitor on a simulated clock, whose true delays are set by the test. */
class HealthTest {
  private static final Instant WALL = Instant.parse("2025-01-01T00:00:00Z");
  private static final long STEP = 100;

  /** The reader is on another machine, whose steady clock has nothing to do with ours. */
  private static final long READERS_CLOCK = -987_654_321;

  private Health health = new Health(new Health.Timing(3_000, 0, 10_000, false), 0);
  private final NavigableMap<Long, Long> watermarksDue = new TreeMap<>();
  private final List<Status> said = new ArrayList<>();
  private long now;
  private double fleetTime;

  private long posesPerStep = 10;
  private double poseSecondsPerSecond = 1;
  private long readLag;
  private long stageLag;
  private boolean caughtUp = true;
  private boolean reportsArrive = true;
  private boolean checkpointsComplete = true;

  @Test
  void saysNothingUntilItKnowsAndThenThatNoPoseCame() {
    posesPerStep = 0;
    run(2_000);
    assertThat(said).isEmpty();
    assertThat(run(1_000).getDetail()).contains("no usable pose has come for 3s");
    assertThat(last().getNewestPose()).isNull();
    posesPerStep = 10;
    assertThat(run(1_000).getType()).isEqualTo(HEARTBEAT);
    assertThat(last().getPosesPerSecond()).isEqualTo(100);
    assertThat(last().getTime()).isEqualTo(WALL);
  }

  @Test
  void addsTheReadersRatesHoweverTheirReportsFall() {
    var lag = new ReaderReport.Lag(0, true, "", NEVER);
    health.report(new ReaderReport(0, 200, 20, 200, 5_000_000, NEVER, NEVER, lag, List.of()), 200);
    health.report(new ReaderReport(0, 800, 60, 600, 6_000_000, NEVER, NEVER, lag, List.of()), 800);
    health.report(
        new ReaderReport(1, 7, 10, 1_000, 5_500_000, NEVER, NEVER, lag, List.of()), 1_000);
    Status status = health.beat(1_000, WALL, false);
    assertThat(status.getPosesPerSecond()).isEqualTo(110);
    assertThat(status.getNewestPose()).isEqualTo(Instant.ofEpochSecond(6));
  }

  static IntStream seeds() {
    return IntStream.range(0, 50);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void behindIsTheSumOfTheDelaysAndOnlyASmallOneGivesAHeartbeat(int seed) {
    Random random = new Random(seed);
    readLag = STEP * random.nextInt(seed % 2 == 0 ? 40 : 700);
    stageLag = STEP * random.nextInt(seed % 3 == 0 ? 700 : 40);
    run(200_000);
    long truth = readLag + stageLag;
    assertThat(last().getBehind() * 1_000).isCloseTo((double) truth, within(2.0 * STEP));
    if (truth > 5_200) {
      assertThat(said).extracting(Status::getType).containsOnly(STALLED);
      assertThat(last().getDetail()).contains(readLag > stageLag ? "unread" : "overloaded");
    } else if (truth < 4_800) {
      assertThat(last().getType()).isEqualTo(HEARTBEAT);
    }
    assertThat(said).noneMatch(status -> status.getDetail().contains("producers"));
  }

  @Test
  void readersThatAreHeldUpAreNotTakenForSilentProducers() {
    run(5_000);
    reportsArrive = false;
    assertThat(run(20_000).getDetail())
        .startsWith("alerts are 20s behind: the monitor is overloaded");
    assertThat(said).noneMatch(status -> status.getDetail().contains("producers"));
  }

  @Test
  void oneInstanceWhoseEventsTheBrokerHasNotTakenStallsTheMonitor() {
    run(5_000);
    health.delivered(0, now);
    run(8_000);
    health.delivered(1, now + 1_000);
    assertThat(run(1_000).getDetail()).contains("9s behind", "cannot write to its topics");

    health.delivered(0, now + 1_000);
    assertThat(run(1_000).getType()).isEqualTo(HEARTBEAT);
  }

  @Test
  void aReportThatQueuedOnTheWayIsAsOldAsItIs() {
    run(5_000);
    ReaderReport queued = report();
    health.report(queued, now + 30_000);
    health.passed(queued.watermark());
    assertThat(health.behind(now + 30_000)).isCloseTo(30_000, within(STEP));
  }

  @Test
  void givesNoHeartbeatBeforeTheTopicsHaveBeenReadToAnEnd() {
    caughtUp = false;
    run(20_000);
    assertThat(said).extracting(Status::getType).containsOnly(STALLED);
    caughtUp = true;
    assertThat(run(1_000).getType()).isEqualTo(HEARTBEAT);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.001})
  void posesWhoseTimesStandOrCrawlAreNoProofOfWork(double rate) {
    poseSecondsPerSecond = rate;
    assertThat(run(12_000).getDetail()).contains("event time has stood still", "wrong unit");
    said.clear();
    run(600_000);
    assertThat(said).extracting(Status::getType).containsOnly(STALLED);
    poseSecondsPerSecond = 1;
    assertThat(run(4_000).getType()).isEqualTo(HEARTBEAT);
  }

  @Test
  void failingCheckpointsStallOnlyEventsThatWaitForThem() {
    checkpointsComplete = false;
    assertThat(run(60_000).getType()).isEqualTo(HEARTBEAT);
    assertThat(last().getDetail()).contains("no checkpoint has completed for 60s");

    health = new Health(new Health.Timing(3_000, 0, 1_000, true), now);
    checkpointsComplete = true;
    assertThat(run(3_000).getType()).isEqualTo(HEARTBEAT);
    checkpointsComplete = false;
    assertThat(run(7_000).getType()).isEqualTo(STALLED);
    assertThat(last().getDetail()).contains("wait for a checkpoint");
    assertThat(last().getBehind()).isCloseTo(7, within(0.2));
    checkpointsComplete = true;
    assertThat(run(1_000).getType()).isEqualTo(HEARTBEAT);
  }

  @Test
  void aDelayThatWasAskedForCountsAndALongOneIsNamed() {
    health = new Health(new Health.Timing(8_000, 8_000, 10_000, false), 0);
    assertThat(run(2_000).getType()).isEqualTo(HEARTBEAT);
    assertThat(last().getBehind()).isCloseTo(8, within(0.2));
    health = new Health(new Health.Timing(60_000, 60_000, 10_000, false), now);
    assertThat(run(2_000).getDetail()).contains("--reorder");
  }

  @Test
  void fullMemoryIsSaid() {
    run(2_000);
    assertThat(health.beat(now, WALL, true).getDetail()).contains("memory is nearly full");
  }

  private Status run(long millis) {
    for (long end = now + millis; now < end; ) {
      now += STEP;
      fleetTime += STEP * poseSecondsPerSecond;
      if (reportsArrive) {
        ReaderReport report = report();
        health.report(report, now);
        watermarksDue.put(now + stageLag, report.watermark());
      }
      while (!watermarksDue.isEmpty() && watermarksDue.firstKey() <= now) {
        health.passed(watermarksDue.pollFirstEntry().getValue());
      }
      if (now % 1_000 == 0) {
        health.checkpointBegun(now);
        if (checkpointsComplete) {
          health.checkpointCompleted(now, now);
        }
        Optional.ofNullable(health.beat(now, WALL, false)).ifPresent(said::add);
      }
    }
    return said.isEmpty() ? null : last();
  }

  private ReaderReport report() {
    long time = (long) fleetTime;
    return new ReaderReport(
        0,
        READERS_CLOCK + now,
        posesPerStep,
        STEP,
        time * 1_000,
        time,
        time - 3_001,
        new ReaderReport.Lag(readLag, caughtUp, "unread", time),
        List.of());
  }

  private Status last() {
    return said.get(said.size() - 1);
  }
}
