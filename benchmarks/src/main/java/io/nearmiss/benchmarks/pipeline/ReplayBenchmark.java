package io.nearmiss.benchmarks.pipeline;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code nearmiss replay} from start to exit, in a 1 GB heap. */
final class ReplayBenchmark {
  private static final int LARGE_RUNS = 3;
  private static final int SMALL_RUNS = 5;

  private ReplayBenchmark() {}

  static void run(Path scratch, int seconds, @Nullable Path against) throws Exception {
    Path poses = scratch.resolve("poses.csv");
    Path scene = Workload.writeScene(Workload.BODIES, scratch);
    Path events = scratch.resolve("events.jsonl");
    Child.secondsOf(
        Child.LAUNCHER,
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
        poses);
    System.out.println(
        "| input | seconds | the other release's | times as fast |\n| --- | ---: | ---: | ---: |");
    for (Path file : List.of(poses, withQuotedIds(poses, scratch.resolve("quoted.csv")))) {
      compare(LARGE_RUNS, against, "replay", file, "--scene", scene, "--out", events, "--strict");
    }
    // The example is 18 bodies of the same warehouse.
    compare(
        SMALL_RUNS,
        against,
        "replay",
        "examples/warehouse.csv",
        "--scene",
        Workload.writeScene(18, scratch));
  }

  private static void compare(int runs, @Nullable Path against, Object... arguments)
      throws Exception {
    Runs ours = new Runs();
    Runs theirs = new Runs();
    Runs ratios = new Runs();
    for (int run = 0; run < runs; run++) {
      double took = Child.secondsOf(Child.LAUNCHER, arguments);
      double other = against == null ? Double.NaN : Child.secondsOf(against, arguments);
      ours.add(took);
      theirs.add(other);
      ratios.add(other / took);
    }
    Path input = Path.of(arguments[1].toString());
    Workload.print(
        "| %s, %,d kB | %s | %s | %s |",
        input.getFileName(),
        Files.size(input) / 1_000,
        ours.summary("%.1f"),
        against == null ? "" : theirs.summary("%.1f"),
        against == null ? "" : ratios.summary("%.2f"));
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
}
