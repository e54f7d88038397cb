package io.nearmiss.benchmarks.pipeline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The whole-pipeline benchmarks. Each prints Markdown. Run from the checkout's root. */
@Command(name = "benchmarks/pipeline", mixinStandardHelpOptions = true)
public final class PipelineBenchmarks implements Callable<Integer> {
  enum Part {
    DRAIN,
    FEATURES,
    LIVE,
    LIVE_SMALL,
    LIVE_LARGE,
    CROWD,
    ALERTS,
    REPLAY,
    GROWTH,
    CELLS,
    WARNINGS,
    NOISE
  }

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  private List<Part> parts = List.of(Part.values());

  @Option(
      names = "--scale",
      description = "Multiplies every duration, for a quick look while tuning (default: 1).")
  private double scale = 1;

  @Option(
      names = "--against",
      paramLabel = "LAUNCHER",
      description = "The bin/nearmiss of another release, which takes turns at each replay.")
  private @Nullable Path against;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new PipelineBenchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    for (Part part : parts) {
      Path scratch = Files.createTempDirectory("nearmiss-benchmark");
      try {
        System.out.println("\n## " + part + "\n");
        switch (part) {
          case DRAIN -> new DrainBenchmark(scratch, seconds(150)).againstBaseline();
          case FEATURES -> new DrainBenchmark(scratch, seconds(100)).features();
          case LIVE -> LiveBenchmark.run(scratch, Workload.BODIES, seconds(300));
          case LIVE_SMALL -> LiveBenchmark.run(scratch, 1_000, seconds(60));
          case LIVE_LARGE -> LiveBenchmark.run(scratch, 2 * Workload.BODIES, seconds(120));
          case NOISE -> GrowthBenchmark.noise(seconds(20));
          case CROWD -> CrowdBenchmark.run(scratch, seconds(60));
          case ALERTS -> AlertBenchmark.run(scratch, seconds(120));
          case REPLAY -> ReplayBenchmark.run(scratch, seconds(100), against);
          case GROWTH -> GrowthBenchmark.growth(seconds(20));
          case CELLS -> GrowthBenchmark.cells(seconds(20));
          case WARNINGS -> GrowthBenchmark.warnings(seconds(20));
        }
      } finally {
        FileUtils.deleteDirectory(scratch.toFile());
      }
    }
    return 0;
  }

  private int seconds(int full) {
    return Math.max(1, (int) Math.round(full * scale));
  }
}
