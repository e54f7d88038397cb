package io.nearmiss.benchmarks.pipeline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** {@code nearmiss replay} from start to exit, in a 1 GB heap. */
final class ReplayBenchmark {
  private static final int SMALL_RUNS = 5;

  private ReplayBenchmark() {}

  static void run(Path scratch, int seconds) throws Exception {
    Path poses = scratch.resolve("poses.csv");
    Path scene = scratch.resolve("scene.yaml");
    Path events = scratch.resolve("events.jsonl");
    time(
        "simulate",
        "--bodies",
        Workload.BODIES,
        "--rate",
        Workload.RATE,
        "--duration",
        seconds,
        "--seed",
        Workload.SEED,
        "--out",
        poses,
        "--scene-out",
        scene);
    long count = (long) Workload.BODIES * Workload.RATE * seconds;
    for (int parallelism = 1; parallelism <= 2; parallelism++) {
      double took =
          time(
              "replay",
              poses,
              "--scene",
              scene,
              "--out",
              events,
              "--parallelism",
              parallelism,
              "--strict");
      Workload.print(
          "- %,d poses (%,d MB) at parallelism %d: %.1f s, %,.0f poses/s",
          count, Files.size(poses) / 1_000_000, parallelism, took, (double) count / took);
    }

    double[] small = new double[SMALL_RUNS];
    for (int run = 0; run < SMALL_RUNS; run++) {
      small[run] = time("replay", "examples/warehouse.csv", "--scene", "examples/warehouse.yaml");
    }
    Arrays.sort(small);
    Workload.print(
        "- examples/warehouse.csv: %.1f s, the median of %d runs from %.1f to %.1f s",
        small[SMALL_RUNS / 2], SMALL_RUNS, small[0], small[SMALL_RUNS - 1]);
  }

  private static double time(Object... arguments) throws Exception {
    long start = System.nanoTime();
    try (Child child = Child.nearmiss("1g", arguments)) {
      child.finish();
    }
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
