package io.nearmiss.app.demo;

import io.nearmiss.app.dashboard.Endpoint;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.notify.NotifyOptions;
import io.nearmiss.app.simulate.FleetOptions;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Runs Kafka, the monitor, a simulated fleet and the dashboard in one process.",
    footer = {"", "Examples:", "  nearmiss demo", "  nearmiss demo --scenario drones --bodies 200"})
public final class DemoCommand implements Callable<Integer> {
  private static final double RATE_HZ = 10;

  @Spec private CommandSpec spec;

  @Mixin private FleetOptions fleet;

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

  @Mixin private NotifyOptions alerts;

  @Override
  public Integer call() throws IOException {
    if (duration != null && duration.isZero()) {
      throw new UnusableInputException("--duration must be more than 0");
    }
    new Demo(
            () -> fleet.simulation(RATE_HZ, Instant.now()),
            endpoint(),
            alerts,
            spec.commandLine().getOut(),
            spec.commandLine().getErr())
        .run(duration);
    return 0;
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
