package io.nearmiss.benchmarks.geometry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.benchmarks.geometry.Workload.Pair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/**
 * Times a workload in nearmiss, Euclid and Coal, one after another, and prints a Markdown table.
 */
public final class Comparison {
  private record Score(double nanos, double bytes, int right) {}

  private record Row(String group, int pairs, Score ours, Score coal, Score euclid) {}

  private static final Score NOT_RUN = new Score(Double.NaN, Double.NaN, 0);

  private Comparison() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, RunnerException {
    if (arguments.length < 1
        || arguments.length > 2
        || !Arrays.stream(arguments).map(Path::of).allMatch(Files::isRegularFile)) {
      System.err.println(
          "usage: compare-geometry WORKLOAD.jsonl [COAL_EXECUTABLE]; both must exist");
      System.exit(2);
    }
    Path file = Path.of(arguments[0]).toAbsolutePath();
    Workload workload = new Workload(file);
    Map<String, Score> coal =
        arguments.length > 1 ? timeCoal(Path.of(arguments[1]), file) : Map.of();
    List<Row> rows = new ArrayList<>();
    for (String group : workload.groups()) {
      System.err.println("timing " + group);
      List<Pair> pairs = workload.pairs(group);
      rows.add(
          new Row(
              group,
              pairs.size(),
              time(Library.NEARMISS, file, group, pairs),
              coal.getOrDefault(group, NOT_RUN),
              time(Library.EUCLID, file, group, pairs)));
    }
    print(rows, !coal.isEmpty());
    System.exit(rows.stream().allMatch(row -> row.ours.right == row.pairs) ? 0 : 1);
  }

  /** The best iteration, as Coal's harness reports its best repeat. */
  private static Score time(Library library, Path file, String group, List<Pair> pairs)
      throws RunnerException {
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(SignedDistanceBenchmark.class.getName())
                    .param("workload", file.toString())
                    .param("group", group)
                    .param("library", library.name())
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    return new Score(
        counter(result, "cpuNanos").getMin(),
        counter(result, "bytes").getMean(),
        library.countRight(pairs));
  }

  private static Statistics counter(RunResult result, String name) {
    return Objects.requireNonNull(result.getSecondaryResults().get(name)).getStatistics();
  }

  /** The harness prints a heading, then for each group: name, nanoseconds, pairs, timed, right. */
  private static Map<String, Score> timeCoal(Path executable, Path file)
      throws IOException, InterruptedException {
    System.err.println("timing Coal");
    Process process =
        new ProcessBuilder(
                executable.toAbsolutePath().toString(), "time", "default", file.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(executable + " failed with status " + process.exitValue());
    }
    Map<String, Score> scores = new HashMap<>();
    for (String line : output.lines().skip(1).toList()) {
      String[] cells = line.split(" +", -1);
      scores.put(
          cells[0],
          new Score(Double.parseDouble(cells[1]), Double.NaN, Integer.parseInt(cells[4])));
    }
    return scores;
  }

  private static void print(List<Row> rows, boolean withCoal) {
    System.out.println(
        "| Group | nearmiss, ns | Coal, ns | Euclid, ns | Speed over Coal | Speed over Euclid | nearmiss, bytes | Euclid, bytes |");
    System.out.println("| --- |" + " ---: |".repeat(7));
    rows.forEach(row -> printRow(row.group, List.of(row), true));
    printRow("**Geometric mean**", rows, false);
    System.out.printf(
        Locale.ROOT,
        "%nAnswers within tolerance, of %,d: nearmiss %,d; Euclid %,d%s.%n",
        rows.stream().mapToInt(Row::pairs).sum(),
        rows.stream().mapToInt(row -> row.ours.right).sum(),
        rows.stream().mapToInt(row -> row.euclid.right).sum(),
        withCoal
            ? String.format(
                Locale.ROOT, "; Coal %,d", rows.stream().mapToInt(row -> row.coal.right).sum())
            : "");
  }

  private static void printRow(String name, List<Row> rows, boolean withBytes) {
    double ours = geometricMean(rows, row -> row.ours.nanos);
    double coal = geometricMean(rows, row -> row.coal.nanos);
    double euclid = geometricMean(rows, row -> row.euclid.nanos);
    System.out.println(
        "| "
            + name
            + " |"
            + cell("%,.0f", ours)
            + cell("%,.0f", coal)
            + cell("%,.0f", euclid)
            + cell("%.1fx", coal / ours)
            + cell("%.1fx", euclid / ours)
            + cell("%,.0f", withBytes ? rows.get(0).ours.bytes : Double.NaN)
            + cell("%,.0f", withBytes ? rows.get(0).euclid.bytes : Double.NaN));
  }

  private static double geometricMean(List<Row> rows, ToDoubleFunction<Row> value) {
    return Math.exp(rows.stream().mapToDouble(value).map(Math::log).average().orElse(Double.NaN));
  }

  private static String cell(String format, double value) {
    return Double.isNaN(value) ? " |" : " " + String.format(Locale.ROOT, format, value) + " |";
  }
}
