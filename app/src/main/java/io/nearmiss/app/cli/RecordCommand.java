package io.nearmiss.app.cli;

import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.live.Recorder;
import io.nearmiss.app.write.Printable;
import io.nearmiss.job.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.job.pose.Reading;
import io.nearmiss.job.pose.Unusable;
import io.nearmiss.job.scene.GeoOrigin;
import io.nearmiss.job.scene.SceneSource;
import io.nearmiss.job.text.UnusableInputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "record",
    description = "Writes the pose topic to a file that replays to the live monitor's events.",
    footer = {"", "Example:", "  nearmiss record --kafka localhost:9092 --out shift.avro"})
final class RecordCommand implements Callable<Integer> {
  private static final int MOST_WARNINGS = 10;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration FOR_THE_MONITORS_LAST_WORD = Duration.ofSeconds(1);

  @Spec private CommandSpec spec;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.avro",
      description = "The recording. It is readable at every moment, even if this is killed.")
  private Path out;

  @Mixin private KafkaOptions kafkaOptions;
  @Mixin private FollowOptions following;
  @Mixin private JsonPoseOptions json;

  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "The monitor's scene, whose origin places poses that are given as lat and lon.")
  private @Nullable Path scene;

  @Option(
      names = "--keep-rejected",
      description =
          "Keep the poses that the live monitor rejected as late, future or out of order. A replay"
              + " will use them.")
  private boolean keepRejected;

  private boolean warnedOfRejections;

  @Override
  public Integer call() {
    if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".avro")) {
      throw new UnusableInputException("--out must end in .avro, which is what is written");
    }
    GeoOrigin origin = scene == null ? null : SceneSource.read(scene).parse().origin();
    Recorder recorder = new Recorder(out);
    try (recorder) {
      KafkaConnection kafka = kafkaOptions.connect();
      record(kafka, new PoseParser(kafka, json.decoder(origin)), recorder);
    }
    summarise(recorder);
    return 0;
  }

  private void record(KafkaConnection kafka, PoseParser parser, Recorder recorder) {
    List<String> poseTopics = kafka.topics().poses();
    List<String> rejectedTopic = keepRejected ? List.of() : List.of(kafka.topics().rejected());
    kafka.createTopics(poseTopics);
    kafka.createTopics(rejectedTopic);
    try (StopSignal stop = new StopSignal();
        TopicReader rejected = new TopicReader(kafka, rejectedTopic, following.fromBeginning);
        TopicReader poses = new TopicReader(kafka, poseTopics, following.fromBeginning)) {
      catchUp(kafka, rejected, recorder);
      err().printf("Recording %s into %s. Ctrl-C stops.%n", String.join(", ", poseTopics), out);
      following.follow(
          poses,
          stop,
          batch -> {
            takeRejections(kafka, rejected, Duration.ZERO, recorder);
            batch.forEach(each -> take(parser.parse(each), recorder));
            recorder.flush();
            return true;
          });
      takeLastRejections(kafka, rejected, recorder);
    }
  }

  private void take(Reading reading, Recorder recorder) {
    if (reading instanceof Unusable unusable && recorder.unusable() < MOST_WARNINGS) {
      var origin = unusable.origin();
      err()
          .printf(
              "warning: %s partition %d offset %d: %s%n",
              origin.source(),
              origin.partition(),
              origin.position(),
              Printable.of(unusable.detail()));
    }
    recorder.take(reading);
  }

  private void takeLastRejections(KafkaConnection kafka, TopicReader rejected, Recorder recorder) {
    try {
      long deadline = System.nanoTime() + FOR_THE_MONITORS_LAST_WORD.toNanos();
      while (!keepRejected && System.nanoTime() < deadline) {
        takeRejections(kafka, rejected, POLL, recorder);
      }
      catchUp(kafka, rejected, recorder);
    } catch (KafkaException e) {
      err().println("warning: the last rejections could not be read, so the file may hold them");
    }
  }

  private void catchUp(KafkaConnection kafka, TopicReader rejected, Recorder recorder) {
    Map<TopicPartition, Long> ends = rejected.ends();
    while (!rejected.hasReached(ends)) {
      takeRejections(kafka, rejected, POLL, recorder);
    }
  }

  private void takeRejections(
      KafkaConnection kafka, TopicReader rejected, Duration wait, Recorder recorder) {
    if (keepRejected) {
      return;
    }
    for (ConsumerRecord<byte[], byte[]> each : rejected.poll(wait)) {
      try {
        recorder.take(kafka.decodeRejection(each.value()));
      } catch (UnusableInputException e) {
        if (!warnedOfRejections) {
          warnedOfRejections = true;
          err()
              .printf(
                  "warning: %s: %s%n", each.topic(), Printable.of(String.valueOf(e.getMessage())));
        }
      }
    }
  }

  private void summarise(Recorder recorder) {
    if (recorder.recorded() + recorder.leftOut() == 0) {
      err().printf("No pose came, so %s was not written.%n", out);
    } else {
      err().printf("Recorded %,d poses in %s.%n", recorder.recorded(), out);
    }
    if (recorder.leftOut() > 0) {
      err()
          .printf(
              "Left out %,d that the live monitor rejected as late, future or out of order;"
                  + " --keep-rejected keeps them.%n",
              recorder.leftOut());
    }
    if (recorder.unusable() > 0) {
      err().printf("Left out %,d records that held no pose.%n", recorder.unusable());
    }
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
