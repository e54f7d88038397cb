package io.nearmiss.benchmarks.geometry;

import io.nearmiss.benchmarks.geometry.Workload.Pair;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** A signed-distance query, posing included, on each pair of a group. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
    value = 1,
    jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 15, time = 60, timeUnit = TimeUnit.MILLISECONDS)
public class SignedDistanceBenchmark {
  private static final int MIXED_PAIRS_PER_GROUP = 8;
  private static final int MIXED_ROUNDS = 1000;

  @Param("workload.jsonl")
  public String workload;

  @Param("box-box/separated")
  public String group;

  @Param public Library library;

  private DoubleSupplier[] queries = {};

  @Setup
  public void prepare() throws IOException {
    Workload all = new Workload(Path.of(workload));
    if (library == Library.NEARMISS) {
      runEveryGroup(all);
    }
    queries = library.queries(all.pairs(group)).toArray(DoubleSupplier[]::new);
    if (queries.length == 0) {
      throw new IllegalArgumentException(workload + " has no group " + group);
    }
    // Shapes live long, so a running program has them compacted, not strewn among parsed JSON.
    System.gc();
  }

  @Benchmark
  public void wholeGroup(ThreadCost cost, Blackhole answers) {
    for (DoubleSupplier query : queries) {
      answers.consume(query.getAsDouble());
    }
    cost.queries += queries.length;
  }

  /** A real program has many kinds of pair, so the JIT compiler must not see just one. */
  private void runEveryGroup(Workload all) {
    List<Pair> pairs =
        all.groups().stream()
            .flatMap(name -> all.firstPairs(name, MIXED_PAIRS_PER_GROUP).stream())
            .toList();
    List<DoubleSupplier> mixed = library.queries(pairs);
    for (int round = 0; round < MIXED_ROUNDS; round++) {
      for (int i = 0; i < pairs.size(); i++) {
        if (!pairs.get(i).accepts(mixed.get(i).getAsDouble())) {
          throw new IllegalStateException("wrong answer for " + pairs.get(i));
        }
      }
    }
  }
}
