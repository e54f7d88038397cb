package io.nearmiss.app.dashboard;

import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.command.WatchSceneOption;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.MaxAheadOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
  private static final int MOST_TOKEN_FILE_BYTES = 4_096;

  @Spec private CommandSpec spec;
  @Mixin private KafkaOptions kafkaOptions;
  @Mixin private SceneOptions sceneOptions;
  @Mixin private WatchSceneOption watchScene;
  @Mixin private JsonPoseOptions jsonPoses;
  @Mixin private MaxAheadOption maxAhead;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen. Any but loopback needs a token. Default: ${DEFAULT-VALUE}.")
  private String host = Ports.LOOPBACK;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The page's port; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
  private int port = Endpoint.DEFAULT_PORT;

  @Option(
      names = "--token",
      paramLabel = "TEXT",
      description =
          "The token that viewers must give. Other users of this machine can read it here; prefer"
              + " --token-file or the variable "
              + Endpoint.TOKEN_VARIABLE
              + ".")
  private @Nullable String token;

  @Option(names = "--token-file", paramLabel = "FILE", description = "A file that holds the token.")
  private @Nullable Path tokenFile;

  @Override
  public Integer call() {
    Endpoint endpoint = new Endpoint(host, port, token());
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

  private @Nullable String token() {
    if (token != null && tokenFile != null) {
      throw new UnusableInputException("give --token or --token-file, not both");
    }
    if (tokenFile != null) {
      return read(tokenFile);
    }
    String variable = System.getenv().getOrDefault(Endpoint.TOKEN_VARIABLE, "");
    return token != null || variable.isBlank() ? token : variable.strip();
  }

  private static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return SavedText.decode(in.readNBytes(MOST_TOKEN_FILE_BYTES)).strip();
    } catch (IOException e) {
      throw new UnusableInputException(
          "--token-file: " + (Files.exists(file) ? "cannot read " : "there is no file ") + file, e);
    }
  }
}
