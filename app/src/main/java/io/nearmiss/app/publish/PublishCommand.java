package io.nearmiss.app.publish;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.command.OriginOption;
import io.nearmiss.app.command.SkippedRecords;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.progress.Progress;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.PosePublisher;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "publish",
    description = "Sends recordings to the pose topic, in time order and with their own times.",
    footer = {"", "Example:", "  nearmiss publish shift.csv --kafka localhost:9092 --speed max"})
public final class PublishCommand implements Callable<Integer> {

  private static final long LONG_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();

  @Spec private CommandSpec spec;
  @Mixin private InputOptions input;
  @Mixin private KafkaOptions kafkaOptions;

  @Option(
      names = "--speed",
      paramLabel = "FACTOR",
      description = "How many times faster than it was recorded, or max. Default: 1.")
  private String speed = "1";

  @Mixin private OriginOption scene;

  private long published;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    double factor = speedFactor();
    SkippedRecords skipped = new SkippedRecords(err);
    GeoOrigin origin = scene.origin();
    KafkaConnection kafka = kafkaOptions.connect();
    String topic = kafka.topics().poses().get(0);

    try (Recording recording = input.open(origin, reading -> true, err)) {
      kafka.createTopics(List.of(topic));
      try (StopSignal stop = new StopSignal();
          PosePublisher publisher = kafka.posePublisher();
          Progress progress = new Progress("publishing", recording.size(), err)) {
        publish(recording.readings(), factor, publisher, skipped, progress, stop);
        if (stop.isRequested()) {
          err.println("Stopped before the end.");
        } else if (published == 0) {
          throw new UnusableInputException("there is no usable pose to publish");
        } else {
          publisher.flush();
        }
      }
    }
    err.printf("Published %s to %s", count(published, "pose", "poses"), topic);
    err.println(skipped.endOfSentence());
    err.println(
        "Event time stops with the poses: what rests on silence at the recording's end (LOST, holds,"
            + " the end of open encounters) waits for newer ones.");
    return 0;
  }

  private void publish(
      Iterator<Reading> readings,
      double factor,
      PosePublisher publisher,
      SkippedRecords skipped,
      Progress progress,
      StopSignal stop) {
    long firstTime = 0;
    long startedAt = 0;
    while (readings.hasNext() && !stop.isRequested()) {
      Reading reading = readings.next();
      if (reading instanceof Unusable unusable) {
        skipped.add(unusable);
      } else if (reading instanceof ReceivedPose pose) {
        if (published == 0) {
          firstTime = pose.time();
          startedAt = System.nanoTime();
        }
        long due = (long) (((double) pose.time() - (double) firstTime) * 1_000 / factor);
        if (due > 0 && waitOrStop(due - (System.nanoTime() - startedAt), stop)) {
          return;
        }
        publisher.publish(pose);
        published++;
      }
      progress.advance(1);
    }
  }

  private boolean waitOrStop(long nanos, StopSignal stop) {
    if (nanos > LONG_PAUSE_NANOS) {
      spec.commandLine()
          .getErr()
          .printf("The next pose is due in %,d s; --speed shortens that.%n", nanos / 1_000_000_000);
    }
    return nanos > 0 && stop.await(Duration.ofNanos(nanos));
  }

  private double speedFactor() {
    if (speed.equalsIgnoreCase("max")) {
      return Double.POSITIVE_INFINITY;
    }
    double factor = speed.matches("\\d{1,9}(\\.\\d{1,9})?") ? Double.parseDouble(speed) : 0;
    if (factor <= 0) {
      throw new UnusableInputException(
          "--speed must be a number above 0, or max; not '" + speed + "'");
    }
    return factor;
  }
}
