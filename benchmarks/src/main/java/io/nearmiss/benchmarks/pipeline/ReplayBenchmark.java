package io.nearmiss.benchmarks.pipeline;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** {@code nearmiss replay} from start to exit, in a 1 GB heap. */
final class ReplayBenchmark {
  private static final int LARGE_RUNS = 3;
  private static final int SMALL_RUNS = 5;

  private record Case(Path poses, int parallelism) {}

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
    Path quoted = withQuotedIds(poses, scratch.resolve("quoted.csv"));
    for (Case each : List.of(new Case(poses, 1), new Case(quoted, 1), new Case(poses, 2))) {
      double[] took =
          times(
              LARGE_RUNS,
              "replay",
              each.poses,
              "--scene",
              scene,
              "--out",
              events,
              "--parallelism",
              each.parallelism,
              "--strict");
      Workload.print(
          "- %,d poses (%s, %,d MB) at parallelism %d: %,.0f poses/s, in %s",
          count,
          each.poses.getFileName(),
          Files.size(each.poses) / 1_000_000,
          each.parallelism,
          (double) count / took[LARGE_RUNS / 2],
          median(took));
    }
    double[] small =
        times(SMALL_RUNS, "replay", "examples/warehouse.csv", "--scene", "examples/warehouse.yaml");
    Workload.print("- examples/warehouse.csv: %s", median(small));
  }

  /** As R and many databases write a table. The id is the second column. */
  private static Path withQuotedIds(Path poses, Path quoted) throws IOException {
    Pattern id = Pattern.compile(",([^,]*),");
    try (BufferedReader in = Files.newBufferedReader(poses);
        Writer out = Files.newBufferedWriter(quoted)) {
      for (String row = in.readLine(); row != null; row = in.readLine()) {
        out.write(id.matcher(row).replaceFirst(",\"$1\",") + "\n");
      }
    }
    return quoted;
  }

  /** Seconds, shortest first. */
  private static double[] times(int runs, Object... arguments) throws Exception {
    double[] seconds = new double[runs];
    for (int run = 0; run < runs; run++) {
      seconds[run] = time(arguments);
    }
    Arrays.sort(seconds);
    return seconds;
  }

  private static String median(double[] sorted) {
    return String.format(
        Locale.ROOT,
        "%.1f s, the median of %d runs from %.1f to %.1f s",
        sorted[sorted.length / 2],
        sorted.length,
        sorted[0],
        sorted[sorted.length - 1]);
  }

  private static double time(Object... arguments) throws Exception {
    long start = System.nanoTime();
    try (Child child = Child.nearmiss("1g", arguments)) {
      child.finish();
    }
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
