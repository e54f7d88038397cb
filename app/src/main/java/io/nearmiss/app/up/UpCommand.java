package io.nearmiss.app.up;

import io.nearmiss.app.bridge.BridgeOptions;
import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.command.WatchSceneOption;
import io.nearmiss.app.dashboard.Endpoint;
import io.nearmiss.app.dashboard.EndpointOptions;
import io.nearmiss.app.host.FolderLock;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.monitor.MetricsOptions;
import io.nearmiss.app.notify.NotifyOptions;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "up",
    description =
        "Runs a whole site in one process: Kafka, the monitor, the dashboard, feeds and alerts.",
    footer = {
      "",
      "Example:",
      "  nearmiss up --scene scene.yaml --state site \\",
      "    --mqtt mqtt://localhost:1883 --subscribe 'uagv/v2/#' \\",
      "    --webhook-file webhook.txt --format slack"
    })
public final class UpCommand implements Callable<Integer> {
  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(500);

  @Spec private CommandSpec spec;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where everything is kept, and resumed from. Default: ${DEFAULT-VALUE}.")
  private Path state = Path.of("nearmiss-site");

  @Option(
      names = "--kafka-port",
      paramLabel = "PORT",
      description =
          "The port of its own Kafka, on loopback, for other commands and producers. Default: any free one.")
  private @Nullable Integer kafkaPort;

  @Option(
      names = "--max-disk",
      paramLabel = "SIZE",
      description =
          "The most that its own Kafka keeps; the oldest records go first. Default: 10GB.")
  private @Nullable String maxDisk;

  @Mixin private BridgeOptions feeds;
  @Mixin private NotifyOptions alerts;
  @Mixin private EndpointOptions dashboard;
  @Mixin private WatchSceneOption watchScene;
  @Mixin private MetricsOptions metricsOptions;
  @Mixin private LiveOptions live;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    try (SceneWatch scenes = watchScene.open(live.scene(), err);
        StopSignal stop = new StopSignal()) {
      FlowSettings flow = live.checkedFlow();
      feeds.check(flow.scene().origin());
      alerts.checkFor(flow.scene());
      FolderLock.acquire(state, "--state").close();
      Endpoint endpoint = dashboard.endpoint();
      endpoint.requireFree();
      InetSocketAddress metrics = metricsOptions.address();
      try (EmbeddedBroker broker = startBroker(err)) {
        KafkaConnection kafka =
            broker == null ? live.kafka().connect() : live.kafka().connectTo(broker.bootstrap());
        Site.Plan plan =
            new Site.Plan(
                live.settings(kafka, flow),
                state,
                live.localSavepoint(),
                metrics,
                endpoint,
                feeds,
                alerts);
        return stop.isRequested() ? ExitStatus.DONE : run(plan, scenes, stop, err);
      }
    }
  }

  private int run(Site.Plan plan, SceneWatch scenes, StopSignal stop, PrintWriter err) {
    try (Site site = new Site(plan, err)) {
      site.follow(scenes);
      if (!alerts.isGiven()) {
        err.println("No alerts are sent, since there is no --webhook-file.");
      }
      err.println("Watching. Ctrl-C stops everything.");
      while (!stop.await(BETWEEN_CHECKS)) {
        if (!site.check()) {
          return ExitStatus.FAILED;
        }
      }
      site.stop();
      return ExitStatus.DONE;
    }
  }

  /** Null if the user has a Kafka. */
  private @Nullable EmbeddedBroker startBroker(PrintWriter err) throws IOException {
    if (live.kafka().isGiven()) {
      if (kafkaPort != null || maxDisk != null) {
        throw new UnusableInputException(
            "--kafka-port and --max-disk are for the Kafka that up starts, so they do not go with --kafka");
      }
      return null;
    }
    long mostBytes = OwnBroker.bytes(Objects.requireNonNullElse(maxDisk, "10GB"));
    int port = Objects.requireNonNullElse(kafkaPort, 0);
    Ports.reserve(Ports.LOOPBACK, port, "--kafka-port").close();
    err.println("Starting, with the state in " + state + ".");
    return OwnBroker.start(port, state.resolve("broker"), mostBytes);
  }
}
