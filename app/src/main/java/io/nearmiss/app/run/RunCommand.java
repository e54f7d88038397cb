package io.nearmiss.app.run;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.command.WatchSceneOption;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.monitor.MetricsOptions;
import io.nearmiss.app.monitor.Supervisor;
import io.nearmiss.job.kafka.Topics;
import io.nearmiss.job.live.LiveOptions;
import io.nearmiss.job.live.LiveSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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

  @Mixin private MetricsOptions metricsOptions;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    InetSocketAddress metrics = metricsOptions.address();
    Path from = options.localSavepoint();
    try (SceneWatch scenes = watchScene.open(options.scene(), err)) {
      LiveSettings settings = options.settings();
      try (StopSignal stop = new StopSignal();
          EmbeddedMonitor monitor = EmbeddedMonitor.start(settings, state, from, metrics)) {
        monitor.resumedFrom().ifPresent(saved -> err.printf("Resumed from %s.%n", saved));
        if (metrics != null) {
          err.printf(
              "Metrics are at http://%s:%d/metrics%n", metrics.getHostString(), metrics.getPort());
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
}
