package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.job.kafka.PosePublisher;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fills a topic, then has jobs take turns to drain it. */
final class DrainBenchmark {
  private static final int ROUNDS = 3;

  /** A drain's poses a second: from first to last, and once warm. Then its CPU time a warm pose. */
  private record Result(double rate, double warmRate, double cpu) {}

  private final Path scratch;
  private final int seconds;
  private final long poses;

  DrainBenchmark(Path scratch, int seconds) {
    this.scratch = scratch;
    this.seconds = seconds;
    this.poses = (long) Workload.BODIES * Workload.RATE * seconds;
  }

  void againstBaseline() throws Exception {
    try (Broker broker = Broker.start(scratch)) {
      fill(broker, false);
      printHeading();
      for (int parallelism = 1; parallelism <= 2; parallelism++) {
        Runs whole = new Runs();
        Runs warm = new Runs();
        for (int round = 0; round < ROUNDS; round++) {
          Result baseline = drain("baseline", broker, parallelism);
          Result monitor = drain("monitor", broker, parallelism);
          whole.add(100 * monitor.rate() / baseline.rate());
          warm.add(100 * monitor.warmRate() / baseline.warmRate());
        }
        Workload.print(
            "| share | %d | %s | %s |",
            parallelism, whole.summary("%.0f%%"), warm.summary("%.0f%%"));
      }
    }
  }

  /** What warnings cost, and what noisy poses with a stated noise do. */
  void features() throws Exception {
    try (Broker exact = Broker.start(scratch.resolve("exact"));
        Broker noisy = Broker.start(scratch.resolve("noisy"))) {
      fill(exact, false);
      fill(noisy, true);
      printHeading();
      Runs warnings = new Runs();
      Runs noise = new Runs();
      for (int round = 0; round < ROUNDS; round++) {
        double withWarnings = drain("warnings", exact, 1).cpu();
        double plain = drain("monitor", exact, 1).cpu();
        warnings.add(withWarnings / plain);
        noise.add(drain("noise", noisy, 1).cpu() / plain);
      }
      Workload.print(
          "%nTimes the CPU: warnings %s, noise %s.",
          warnings.summary("%.2f"), noise.summary("%.2f"));
    }
  }

  private void fill(Broker broker, boolean noisy) {
    long start = (System.currentTimeMillis() / 1000 - seconds) * 1_000_000;
    Simulation simulation = Workload.warehouse(Workload.BODIES, start);
    try (PosePublisher publisher = broker.kafka().posePublisher()) {
      Workload.poses(simulation, noisy).limit(poses).forEach(publisher::publish);
    }
    Workload.print(
        "%,d poses among %,d obstacles.%n", poses, simulation.scene().parse().obstacles().size());
  }

  private static void printHeading() {
    System.out.println(
        """
        | job | parallelism | poses/s | poses/s, last two thirds | CPU µs per pose then \
        | checkpoints | candidate pairs per pose | events per pose | sweeps in several cells |
        | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |""");
  }

  /** Also prints the drain's row. */
  private Result drain(String job, Broker broker, int parallelism) throws Exception {
    Path state = Files.createTempDirectory(scratch, job);
    try (Child drain =
        Child.java(Drain.class, job, broker.kafka().bootstrap(), poses, parallelism, state)) {
      String row = drain.finish();
      System.out.println(row);
      String[] cells = row.replace(",", "").split("\\|", -1);
      return new Result(
          Double.parseDouble(cells[3]), Double.parseDouble(cells[4]), Double.parseDouble(cells[5]));
    }
  }
}
