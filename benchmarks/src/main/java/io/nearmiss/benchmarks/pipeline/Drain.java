package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.engine.LocalFlink;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.core.stage.Tally;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveJob;
import io.nearmiss.job.live.LiveSettings;
import java.nio.file.Path;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** One drain of a filled topic, in a process of its own. Prints a row of the table. */
public final class Drain {
  private static final long STUCK_NANOS = 120_000_000_000L;

  private Drain() {}

  /**
   * Takes: baseline, monitor, warnings or noise, the broker, the number of poses, the parallelism,
   * a folder.
   */
  public static void main(String[] arguments) throws Exception {
    boolean baseline = arguments[0].equals("baseline");
    long poses = Long.parseLong(arguments[2]);
    int parallelism = Integer.parseInt(arguments[3]);
    Simulation warehouse = Workload.warehouse(Workload.BODIES, 0);
    LiveSettings settings =
        LiveSettings.of(
            KafkaConnection.to(arguments[1]),
            switch (arguments[0]) {
              case "warnings" -> Workload.sceneWithWarnings(warehouse);
              case "noise" -> Workload.sceneWithNoise(warehouse);
              default -> Workload.scene(warehouse);
            });
    Configuration flink = EmbeddedMonitor.configuration(settings);
    flink.set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, Path.of(arguments[4]).toUri().toString());
    Counters.enable(flink);
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(flink);
    if (baseline) {
      Baseline.assemble(environment, settings);
    } else {
      LiveJob.assemble(environment, settings);
    }

    try (MiniCluster cluster = LocalFlink.start(flink, parallelism)) {
      cluster.submitJob(environment.getStreamGraph().getJobGraph()).get();
      Mark first = reach(1);
      Mark warm = reach(poses / 3);
      // With nothing after them, the last second's noisy poses stay held back.
      Mark last =
          reach(arguments[0].equals("noise") ? poses - Workload.BODIES * Workload.RATE : poses);
      Workload.print(
          "| %s | %d | %,.0f | %,.0f | %.2f | %d | %.3f | %.4f | %.1f%% |",
          arguments[0],
          parallelism,
          last.rateSince(first),
          last.rateSince(warm),
          (double) (last.cpuNanos() - warm.cpuNanos())
              / 1e3
              / (double) (last.poses() - warm.poses()),
          Counters.total("numberOfCompletedCheckpoints"),
          (double) Counters.total(Tally.CANDIDATE_PAIRS.metric()) / (double) poses,
          (double) Counters.total("events") / (double) poses,
          100.0 * (double) Counters.total(Tally.SWEEPS_SHARED.metric()) / (double) poses);
    }
  }

  private record Mark(long nanos, long cpuNanos, long poses) {
    double rateSince(Mark earlier) {
      return 1e9 * (double) (poses - earlier.poses) / (double) (nanos - earlier.nanos);
    }
  }

  /** Waits until so many poses have been used, so a single rejection fails the benchmark. */
  private static Mark reach(long poses) throws InterruptedException {
    long seen = 0;
    long movedAt = System.nanoTime();
    while (true) {
      long used = Counters.total(Tally.POSES_USED.metric());
      if (used >= poses) {
        long cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
        return new Mark(System.nanoTime(), cpu, used);
      }
      if (used > seen) {
        seen = used;
        movedAt = System.nanoTime();
      } else if (System.nanoTime() - movedAt > STUCK_NANOS) {
        throw new IllegalStateException("stuck at " + used + " of " + poses + " poses");
      }
      Thread.sleep(50);
    }
  }
}
