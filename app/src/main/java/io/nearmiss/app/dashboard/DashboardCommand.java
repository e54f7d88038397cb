package io.nearmiss.app.dashboard;

import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.command.WatchSceneOption;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.MaxAheadOption;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "dashboard",
    description = "Serves the live page, for a monitor running anywhere.",
    footer = {
      "",
      "Give it the monitor's scene and pose options.",
      "",
      "Examples:",
      "  nearmiss dashboard --kafka localhost:9092 --scene scene.yaml",
      "  nearmiss dashboard --scene scene.yaml --host 0.0.0.0 --token-file token.txt"
    })
public final class DashboardCommand implements Callable<Integer> {

  @Spec private CommandSpec spec;
  @Mixin private KafkaOptions kafkaOptions;
  @Mixin private SceneOptions sceneOptions;
  @Mixin private WatchSceneOption watchScene;
  @Mixin private JsonPoseOptions jsonPoses;
  @Mixin private MaxAheadOption maxAhead;

  @Mixin private EndpointOptions endpointOptions;

  @Override
  public Integer call() {
    Endpoint endpoint = endpointOptions.endpoint();
    PrintWriter err = spec.commandLine().getErr();
    try (SceneWatch scenes = watchScene.open(sceneOptions, err);
        StopSignal stop = new StopSignal()) {
      Scene scene = sceneOptions.source().parse();
      PoseTopics poses =
          new PoseTopics(kafkaOptions.connection(), scene, jsonPoses, maxAhead.value());
      try (Dashboard dashboard = Dashboard.start(poses, endpoint)) {
        err.printf("The dashboard is at %s  Ctrl-C stops it.%n", dashboard.url());
        warnIfKafkaIsAway(err, stop);
        while (!stop.await(Duration.ofSeconds(1))) {
          Optional<Scene> changed = scenes.poll(scene);
          if (changed.isPresent()) {
            scene = changed.get();
            dashboard.show(scene);
            err.println("Showing the new scene.");
          }
        }
      }
    }
    return 0;
  }

  /**
   * After a power cut the dashboard may be up before the broker, and must then say so on its page.
   */
  private void warnIfKafkaIsAway(PrintWriter err, StopSignal stop) {
    try {
      kafkaOptions.connect();
    } catch (RuntimeException e) {
      if (!stop.isRequested()) {
        err.println("warning: " + e.getMessage() + ". The dashboard keeps trying.");
      }
    }
  }
}
