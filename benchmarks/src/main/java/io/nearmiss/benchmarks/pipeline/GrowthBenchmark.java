package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.replay.ReplayJob;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.Tally;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CPU and memory of the three stages in a warm JVM, as the load changes in size and kind. */
final class GrowthBenchmark {
  private static final RecordSource NOWHERE = RecordSource.inFile("", 0);

  private GrowthBenchmark() {}

  static void growth(int seconds) throws Exception {
    begin(seconds);
    warehouse(1_000, seconds, null);
    warehouse(1_000, 10 * seconds, null);
    warehouse(10_000, seconds, null);

    long poses = 50_000L * seconds;
    Walkers crowd = new Walkers(5_000, 10, poses, false, 0, 0);
    walkers("warm-up", crowd, null);
    walkers("5,000 walkers", crowd, null);
    walkers("all in one cell", crowd, 1e4);
    walkers("with one 60 m body", new Walkers(5_000, 10, poses, true, 0, 0), null);
    walkers("with 20,000 obstacles", new Walkers(5_000, 10, poses, false, 20_000, 0), null);
    walkers("with a day's gap", new Walkers(5_000, 10, poses, false, 0, 86_400), null);
    walkers("250 walkers", new Walkers(250, 10, poses, false, 0, 0), null);
    walkers("250 walkers at 200 Hz", new Walkers(250, 200, poses, false, 0, 0), null);
  }

  static void cells(int seconds) throws Exception {
    begin(seconds);
    for (double size : new double[] {4, 8, 16, 64, 128, 256}) {
      warehouse(Workload.BODIES, seconds, size);
    }
    warehouse(Workload.BODIES, seconds, null);
  }

  /** The two scenes take turns, so that a change in the machine's speed touches both. */
  static void warnings(int seconds) throws Exception {
    begin(seconds);
    long poses = (long) Workload.BODIES * Workload.RATE * seconds;
    for (int round = 0; round < 4; round++) {
      warehouse(Workload.BODIES, seconds, null);
      Simulation simulation = Workload.warehouse(Workload.BODIES, 0);
      measure(
          "with warn: 2s",
          Workload.sceneWithWarnings(simulation),
          null,
          posesOf(simulation, false),
          poses);
    }
  }

  /** Exact poses with no {@code noise} take turns with noisy ones that have it. */
  static void noise(int seconds) throws Exception {
    begin(seconds);
    long poses = (long) Workload.BODIES * Workload.RATE * seconds;
    for (int round = 0; round < 4; round++) {
      warehouse(Workload.BODIES, seconds, null);
      Simulation simulation = Workload.warehouse(Workload.BODIES, 0);
      measure(
          "with noise: " + Workload.NOISE,
          Workload.sceneWithNoise(simulation),
          null,
          posesOf(simulation, true),
          poses);
    }
  }

  private static void begin(int seconds) throws Exception {
    System.out.println(
        """
        | load | cell m | poses | CPU s | CPU µs per pose | live heap MB | candidate pairs per pose \
        | events | sweeps in several cells |
        | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |""");
    Simulation simulation = Workload.warehouse(Workload.BODIES, 0);
    measure(
        "warm-up",
        Workload.scene(simulation),
        null,
        posesOf(simulation, false),
        100_000L * seconds);
  }

  private static void warehouse(int bodies, int seconds, @Nullable Double cellSize)
      throws Exception {
    Simulation simulation = Workload.warehouse(bodies, 0);
    String name = "warehouse, %,d bodies, %d s".formatted(bodies, seconds);
    long poses = (long) bodies * Workload.RATE * seconds;
    measure(name, Workload.scene(simulation), cellSize, posesOf(simulation, false), poses);
  }

  private static Stream<ReceivedPose> posesOf(Simulation simulation, boolean noisy) {
    return Workload.poses(simulation, noisy).map(pose -> ReceivedPose.of(pose, NOWHERE));
  }

  private static void walkers(String name, Walkers walkers, @Nullable Double cellSize)
      throws Exception {
    measure(name, walkers.scene(), cellSize, walkers.stream(), walkers.poses());
  }

  private static void measure(
      String name,
      SceneSource scene,
      @Nullable Double cellSize,
      Stream<ReceivedPose> source,
      long poses)
      throws Exception {
    FlowSettings settings = FlowSettings.inOrder(scene.parse(), cellSize);
    double cell = settings.resolvedCellSize();
    AtomicLong events = new AtomicLong();
    HeapProbe probe = new HeapProbe(poses);
    System.gc();
    long before = cpuNanos();
    Map<Tally, Long> tallies =
        ReplayJob.run(
            source.limit(poses).peek(pose -> probe.step()).iterator(),
            settings,
            1,
            Duration.ZERO,
            event -> events.incrementAndGet());
    double cpu = (double) (cpuNanos() - before - probe.cpuNanos) / 1e9;
    if (tallies.getOrDefault(Tally.POSES_USED, 0L) != poses
        || tallies.getOrDefault(Tally.BACKSTOPS, 0L) != 0) {
      throw new IllegalStateException(name + " went wrong: " + tallies);
    }
    Workload.print(
        "| %s | %.0f | %,d | %.2f | %.2f | %d | %.2f | %,d | %.1f%% |",
        name,
        cell,
        poses,
        cpu,
        1e6 * cpu / (double) poses,
        probe.liveBytes / 1_000_000,
        (double) tallies.getOrDefault(Tally.CANDIDATE_PAIRS, 0L) / (double) poses,
        events.get(),
        100.0
            * (double) tallies.getOrDefault(Tally.SWEEPS_SHARED, 0L)
            / (double) tallies.getOrDefault(Tally.SWEEPS, 0L));
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  /** Collects all garbage at the last pose, and keeps what that cost out of the account. */
  private static final class HeapProbe {
    private long left;
    long liveBytes;
    long cpuNanos;

    HeapProbe(long poses) {
      left = poses;
    }

    void step() {
      if (--left == 0) {
        long before = cpuNanos();
        System.gc();
        liveBytes = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        cpuNanos = cpuNanos() - before;
      }
    }
  }
}
