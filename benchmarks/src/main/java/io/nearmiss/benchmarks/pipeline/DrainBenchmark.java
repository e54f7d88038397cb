package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.job.kafka.PosePublisher;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fills a topic, then has the baseline and the monitor drain it in turn. */
final class DrainBenchmark {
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
        for (String job : new String[] {"baseline", "monitor"}) {
          Path state = Files.createTempDirectory(scratch, job);
          try (Child drain =
              Child.java(Drain.class, job, broker.kafka().bootstrap(), poses, parallelism, state)) {
            System.out.println(drain.finish());
          }
        }
      }
    }
  }
}
