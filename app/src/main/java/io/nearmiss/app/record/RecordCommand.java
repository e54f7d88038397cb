package io.nearmiss.app.record;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.command.FollowOptions;
import io.nearmiss.app.command.OriginOption;
import io.nearmiss.app.command.Selection;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.job.kafka.TopicReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "record",
    description = "Writes the pose topic to a file that replays to the live monitor's events.",
    footer = {
      "",
      "Examples:",
      "  nearmiss record --kafka localhost:9092 --out shift.avro",
      "  nearmiss record --from 2026-03-02T14:05 --to 2026-03-02T14:10 --out incident.avro"
    })
public final class RecordCommand implements Callable<Integer> {
  private static final int MOST_WARNINGS = 10;

  @Spec private CommandSpec spec;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.avro",
      description = "The recording. It is readable at every moment, even if this is killed.")
  private Path out;

  @Mixin private KafkaOptions kafkaOptions;
  @Mixin private FollowOptions following;
  @Mixin private SelectionOptions selectionOptions;
  @Mixin private JsonPoseOptions json;

  @Mixin private OriginOption scene;

  @Option(
      names = "--keep-rejected",
      description =
          "Keep the poses that the live monitor rejected as late, future or out of order. A replay"
              + " will use them.")
  private boolean keepRejected;

  @Override
  public Integer call() {
    if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".avro")) {
      throw new UnusableInputException("--out must end in .avro, which is what is written");
    }
    GeoOrigin origin = scene.origin();
    Selection selection = selectionOptions.selection();
    Recorder recorder = new Recorder(out, selection);
    try (recorder) {
      KafkaConnection kafka = kafkaOptions.connect();
      record(kafka, new PoseParser(kafka, json.decoder(origin)), selection, recorder);
    }
    summarise(recorder);
    return 0;
  }

  private void record(
      KafkaConnection kafka, PoseParser parser, Selection selection, Recorder recorder) {
    boolean past = following.readsThePast(selection);
    List<String> poseTopics = kafka.topics().poses();
    kafka.createTopics(poseTopics);
    try (StopSignal stop = new StopSignal();
        RejectionFeed rejected =
            keepRejected ? null : new RejectionFeed(kafka, past, recorder::take, this::warn);
        TopicReader poses = new TopicReader(kafka, poseTopics, past)) {
      Optional<RejectionFeed> feed = Optional.ofNullable(rejected);
      feed.ifPresent(RejectionFeed::catchUp);
      err().printf("Recording %s into %s. Ctrl-C stops.%n", String.join(", ", poseTopics), out);
      following.follow(
          poses,
          selection,
          stop,
          batch -> {
            feed.ifPresent(RejectionFeed::poll);
            batch.forEach(each -> take(parser.parse(each), recorder));
            recorder.flush();
            return true;
          });
      feed.ifPresent(RejectionFeed::finish);
    }
  }

  private void take(Reading reading, Recorder recorder) {
    if (reading instanceof Unusable unusable && recorder.unusable() < MOST_WARNINGS) {
      RecordSource source = unusable.source();
      warn(
          "%s partition %d offset %d: %s"
              .formatted(source.name(), source.partition(), source.position(), unusable.detail()));
    }
    recorder.take(reading);
  }

  private void warn(String warning) {
    err().println("warning: " + Printable.of(warning));
  }

  private void summarise(Recorder recorder) {
    if (recorder.recorded() + recorder.leftOut() == 0) {
      err().printf("No pose came, so %s was not written.%n", out);
    } else {
      err().printf("Recorded %s in %s.%n", count(recorder.recorded(), "pose", "poses"), out);
    }
    if (recorder.leftOut() > 0) {
      err()
          .printf(
              "Left out %s that the live monitor rejected as late, future or out of order;"
                  + " --keep-rejected keeps them.%n",
              count(recorder.leftOut()));
    }
    if (recorder.unusable() > 0) {
      err()
          .printf(
              "Left out %s that held no pose.%n", count(recorder.unusable(), "record", "records"));
    }
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
