package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.job.kafka.PosePublisher;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fills a topic, then has the baseline and the monitor drain it in turn, once with warnings. */
final class DrainBenchmark {
  private static final int ROUNDS = 3;

  private DrainBenchmark() {}

  static void run(Path scratch, int seconds) throws Exception {
    long poses = (long) Workload.BODIES * Workload.RATE * seconds;
    try (Broker broker = Broker.start(scratch)) {
      long start = (System.currentTimeMillis() / 1000 - seconds) * 1_000_000;
      Simulation simulation = Workload.warehouse(Workload.BODIES, start);
      try (PosePublisher publisher = broker.kafka().posePublisher()) {
        for (long i = 0; i < poses; i++) {
          publisher.publish(simulation.next());
        }
      }
      Workload.print(
          "%,d poses among %,d obstacles.%n", poses, simulation.scene().parse().obstacles().size());
      System.out.println(
          """
          | job | parallelism | poses/s | poses/s, last two thirds | CPU µs per pose then \
          | checkpoints | candidate pairs per pose | events per pose | sweeps in several cells |
          | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |""");
      for (int parallelism = 1; parallelism <= 2; parallelism++) {
        Runs whole = new Runs();
        Runs warm = new Runs();
        for (int round = 0; round < ROUNDS; round++) {
          double[] baseline = rates("baseline", broker, poses, parallelism, scratch);
          double[] monitor = rates("monitor", broker, poses, parallelism, scratch);
          whole.add(100 * monitor[0] / baseline[0]);
          warm.add(100 * monitor[1] / baseline[1]);
          if (parallelism == 1) {
            rates("warnings", broker, poses, parallelism, scratch);
          }
        }
        Workload.print(
            "| share | %d | %s | %s |",
            parallelism, whole.summary("%.0f%%"), warm.summary("%.0f%%"));
      }
    }
  }

  /** Prints a drain's row, and returns its two rates. */
  private static double[] rates(
      String job, Broker broker, long poses, int parallelism, Path scratch) throws Exception {
    Path state = Files.createTempDirectory(scratch, job);
    try (Child drain =
        Child.java(Drain.class, job, broker.kafka().bootstrap(), poses, parallelism, state)) {
      String row = drain.finish();
      System.out.println(row);
      String[] cells = row.replace(",", "").split("\\|", -1);
      return new double[] {Double.parseDouble(cells[3]), Double.parseDouble(cells[4])};
    }
  }
}
