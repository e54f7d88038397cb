package io.nearmiss.app.run;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.command.WatchSceneOption;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.monitor.Supervisor;
import io.nearmiss.job.kafka.Topics;
import io.nearmiss.job.live.LiveOptions;
import io.nearmiss.job.live.LiveSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs the live monitor between Kafka topics, on a Flink inside this process.",
    footer = {
      "",
      "Example:",
      "  nearmiss run --kafka localhost:9092 --scene scene.yaml --state nearmiss-state"
    })
public final class RunCommand implements Callable<Integer> {

  @Spec private CommandSpec spec;
  @Mixin private LiveOptions options;
  @Mixin private WatchSceneOption watchScene;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where checkpoints are kept, and resumed from. Default: ${DEFAULT-VALUE}.")
  private Path state = Path.of("nearmiss-state");

  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      description = "Serve Prometheus metrics on this port; 0 takes any free one.")
  private @Nullable Integer metricsPort;

  @Option(
      names = "--metrics-host",
      paramLabel = "ADDRESS",
      description = "The address for --metrics-port. Default: ${DEFAULT-VALUE}.")
  private String metricsHost = Ports.LOOPBACK;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    InetSocketAddress metrics = metricsAddress();
    String savepoint = options.savepoint();
    Path from = savepoint == null ? null : Path.of(savepoint.replaceFirst("^file:", ""));
    try (SceneWatch scenes = watchScene.open(options.scene(), err)) {
      LiveSettings settings = options.settings();
      try (StopSignal stop = new StopSignal();
          EmbeddedMonitor monitor = EmbeddedMonitor.start(settings, state, from, metrics)) {
        monitor.resumedFrom().ifPresent(saved -> err.printf("Resumed from %s.%n", saved));
        if (metrics != null) {
          err.printf("Metrics are at http://%s:%d/metrics%n", metricsHost, metrics.getPort());
        }
        Topics topics = settings.kafka().topics();
        err.printf(
            "Watching %s at %s; events go to %s. Ctrl-C stops.%n",
            String.join(", ", topics.poses()), settings.kafka().bootstrap(), topics.events());
        Supervisor supervisor = new Supervisor(monitor, err).reloading(scenes, scene -> {});
        return supervisor.runUntil(stop) ? ExitStatus.DONE : ExitStatus.FAILED;
      }
    }
  }

  private @Nullable InetSocketAddress metricsAddress() throws IOException {
    if (metricsPort == null) {
      return null;
    }
    try (ServerSocket free = Ports.reserve(metricsHost, metricsPort, "--metrics-port")) {
      return new InetSocketAddress(metricsHost, free.getLocalPort());
    }
  }
}
