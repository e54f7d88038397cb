package io.nearmiss.app.simulate;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.text.Micros;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a simulated fleet. */
public final class FleetOptions {
  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description = "One of: ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private Scenario scenario = Scenario.WAREHOUSE;

  @Option(
      names = "--bodies",
      paramLabel = "N",
      description =
          "How many; the area grows with them. Default: 50 in the warehouse, or 48 drones.")
  private @Nullable Integer bodies;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same poses. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--sensors",
      description =
          "Report as real sensors do: with noise, outliers, gaps, slow clocks, and tags that"
              + " give no heading.")
  private boolean sensors;

  @Option(
      names = "--noise",
      paramLabel = "METRES",
      description =
          "Implies --sensors, and sets their noise. Default: 0.15 for tags, or 1 for drones.")
  private @Nullable Double noise;

  int bodies() {
    return requireNonNullElse(bodies, scenario.defaultBodies());
  }

  public Simulation simulation(double rateHz, Instant start) {
    if (!sensors && noise == null) {
      return truth(rateHz, start);
    }
    Sensors noisy = new Sensors(requireNonNullElse(noise, scenario.defaultNoise()), rateHz, seed);
    return Simulation.of(scenario, bodies(), rateHz, seed, Micros.of(start), noisy);
  }

  /** Where the bodies really are, whatever their sensors say. */
  Simulation truth(double rateHz, Instant start) {
    return Simulation.of(scenario, bodies(), rateHz, seed, Micros.of(start));
  }
}
