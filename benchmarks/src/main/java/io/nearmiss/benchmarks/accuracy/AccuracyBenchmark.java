package io.nearmiss.benchmarks.accuracy;

import io.nearmiss.app.simulate.Locator;
import io.nearmiss.app.simulate.Scenario;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints, as Markdown, the misses, false alarms and delay at each level of noise. */
@Command(name = "benchmarks/accuracy", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class AccuracyBenchmark implements Callable<Integer> {
  @Option(names = "--seeds", description = "How many trials a row sums up.")
  private int seeds = 10;

  @Option(names = "--first-seed")
  private long firstSeed = 1001;

  @Option(names = "--minutes", description = "The length of a simulated trial.")
  private int minutes = 20;

  @Option(
      names = "--tags",
      split = ",",
      paramLabel = "NOISE@HZ",
      description = "The tags in the simulated warehouse.")
  private List<String> tags = List.of("0.02@5", "0.05@5", "0.15@5", "0.3@5", "0.15@2", "0.15@10");

  @Option(
      names = "--gnss",
      split = ",",
      paramLabel = "NOISE@HZ",
      description = "The receivers on the simulated drones.")
  private List<String> gnss = List.of("0.5@5", "1@5", "2@5");

  @Option(names = "--eth", description = "obsmat.txt of the ETH walking pedestrians.")
  private @Nullable Path eth;

  @Option(names = "--mrclam", description = "A folder of the UTIAS MRCLAM data set.")
  private @Nullable Path mrclam;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AccuracyBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    System.out.println(Score.HEADER);
    simulated(Scenario.WAREHOUSE, tags);
    simulated(Scenario.DRONES, gnss);
    if (eth != null) {
      recorded("ETH", Recordings.eth(eth), Recordings.PEOPLE, 2.5);
    }
    if (mrclam != null) {
      recorded("MRCLAM", Recordings.mrclam(mrclam), Recordings.ROBOTS, 5);
    }
    return 0;
  }

  private void simulated(Scenario scenario, List<String> sensors) {
    for (String each : sensors) {
      int at = each.indexOf('@');
      if (at > 0) {
        double noise = Double.parseDouble(each.substring(0, at));
        double rate = Double.parseDouble(each.substring(at + 1));
        row(
            scenario.toString(),
            noise,
            rate,
            seed -> Trial.simulated(scenario, 60 * minutes, noise, rate, seed));
      }
    }
  }

  private void recorded(String name, List<Pose> truth, String scene, double rate) {
    for (double noise : new double[] {0.05, 0.15, 0.3}) {
      Locator.Kind tag = Locator.Kind.tag(noise, rate);
      row(name, noise, rate, seed -> Trial.recorded(truth, scene, tag, seed));
    }
  }

  private void row(String name, double noise, double rate, LongFunction<Trial> trial) {
    Score score = new Score();
    for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
      score.add(trial.apply(seed));
    }
    System.out.println(score.row(name + ", " + noise + " m, " + rate + " Hz"));
  }
}
