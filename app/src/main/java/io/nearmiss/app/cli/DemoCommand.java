package io.nearmiss.app.cli;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.app.dashboard.Endpoint;
import io.nearmiss.app.demo.Demo;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.simulate.Scenario;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.job.text.UnusableInputException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Runs Kafka, the monitor, a simulated fleet and the dashboard in one process.",
    footer = {"", "Examples:", "  nearmiss demo", "  nearmiss demo --scenario drones --bodies 200"})
final class DemoCommand implements Callable<Integer> {
  private static final double RATE_HZ = 10;

  @Spec private CommandSpec spec;

  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description = "One of: ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private Scenario scenario = Scenario.WAREHOUSE;

  @Option(
      names = "--bodies",
      paramLabel = "N",
      description = "The size of the fleet. Default: about 50.")
  private @Nullable Integer bodies;

  @Option(
      names = "--duration",
      paramLabel = "DURATION",
      description = "How long the fleet moves, after start-up. Default: until Ctrl-C.")
  private @Nullable Duration duration;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description =
          "The dashboard's port; 0 takes any free one. Default: "
              + Endpoint.DEFAULT_PORT
              + ", or any free one if that is in use.")
  private @Nullable Integer port;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same traffic. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Override
  public Integer call() throws IOException {
    if (duration != null && duration.isZero()) {
      throw new UnusableInputException("--duration must be more than 0");
    }
    new Demo(this::fleet, endpoint(), spec.commandLine().getOut(), spec.commandLine().getErr())
        .run(duration);
    return 0;
  }

  private Simulation fleet() {
    long now = Instant.EPOCH.until(Instant.now(), ChronoUnit.MICROS);
    return Simulation.of(
        scenario, requireNonNullElse(bodies, scenario.defaultBodies()), RATE_HZ, seed, now);
  }

  private Endpoint endpoint() {
    if (port != null) {
      return new Endpoint(Ports.LOOPBACK, port, null);
    }
    try {
      Endpoint usual = new Endpoint(Ports.LOOPBACK, Endpoint.DEFAULT_PORT, null);
      usual.requireFree();
      return usual;
    } catch (UnusableInputException taken) {
      return new Endpoint(Ports.LOOPBACK, 0, null);
    }
  }
}
