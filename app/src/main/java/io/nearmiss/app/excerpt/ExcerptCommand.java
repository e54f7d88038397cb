package io.nearmiss.app.excerpt;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.history.PoseHistory;
import io.nearmiss.app.history.StoredIncident;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.MaxAheadOption;
import io.nearmiss.job.kafka.PoseDecoder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "excerpt",
    description = "Saves the 20 s around a live encounter as a zip file to pass on.",
    footer = {
      "",
      "Give it the monitor's scene and pose options.",
      "",
      "Example:",
      "  nearmiss excerpt 5f0c2e9a41d7b386 --kafka localhost:9092 --scene scene.yaml --out incident.zip"
    })
public final class ExcerptCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "ID",
      description = "The encounter's id, as in its events and its address.")
  private String id;

  @Option(names = "--out", paramLabel = "FILE.zip", required = true, description = "The archive.")
  private Path out;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of the page's times, such as Europe/Berlin (default: UTC).")
  private @Nullable String zone;

  @Mixin private KafkaOptions kafkaOptions;
  @Mixin private SceneOptions sceneOptions;
  @Mixin private JsonPoseOptions jsonPoses;
  @Mixin private MaxAheadOption maxAhead;

  @Override
  public Integer call() throws IOException {
    if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".zip")) {
      throw new UnusableInputException("--out must end in .zip, which is what is written");
    }
    ZoneId zoneId = SelectionOptions.zoneNamed(zone);
    Scene scene = sceneOptions.source().parse();
    try (AtomicFile file = AtomicFile.create(out)) {
      Excerpt excerpt = find(kafkaOptions.connect(), scene);
      excerpt.write(file.stream(), zoneId);
      file.commit();
      spec.commandLine()
          .getErr()
          .printf(
              "Wrote %s: %s%n",
              Printable.of(out.toString()), count(excerpt.poses().size(), "pose", "poses"));
    }
    return ExitStatus.DONE;
  }

  private Excerpt find(KafkaConnection kafka, Scene scene) {
    StoredIncident stored =
        StoredIncident.find(kafka, id)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        kafka.topics().events() + " holds no encounter " + id));
    PoseHistory history =
        new PoseHistory(
            kafka, scene, () -> new PoseDecoder(kafka, jsonPoses, scene, maxAhead.value()));
    return Excerpt.around(stored.incident().keyMoment(), stored, history, scene)
        .orElseThrow(
            () ->
                new UnusableInputException(
                    "Kafka no longer holds this encounter's poses, or the scene and the pose options"
                        + " are not the monitor's"));
  }
}
