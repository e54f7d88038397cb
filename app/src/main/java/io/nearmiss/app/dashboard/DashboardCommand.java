package io.nearmiss.app.dashboard;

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
import java.nio.file.Files;
import java.nio.file.Path;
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
    Scene scene = sceneOptions.source().parse();
    PoseTopics poses = new PoseTopics(kafkaOptions.connect(), scene, jsonPoses, maxAhead.value());
    try (StopSignal stop = new StopSignal();
        Dashboard dashboard = Dashboard.start(poses, endpoint)) {
      spec.commandLine()
          .getErr()
          .printf("The dashboard is at %s  Ctrl-C stops it.%n", dashboard.url());
      stop.await();
    }
    return 0;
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
