package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.text.Micros;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A box of spare tags at one point, and what it does to the alerts of a pair far from it. */
final class CrowdBenchmark {
  private static final int LIVE_TAGS = 2_000;
  private static final int REPLAYED_TAGS = 1_000;
  private static final long STEP_MICROS = 1_000_000 / Workload.RATE;
  private static final double JITTER = 0.05;

  private static final String SCENE =
      """
      models:
        tag: {match: "*", shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}}
      """;

  private CrowdBenchmark() {}

  static void run(Path scratch, int seconds) throws Exception {
    Path scene = Files.writeString(scratch.resolve("scene.yaml"), SCENE);
    Runs latencies = new Runs();
    try (Broker broker = Broker.start(scratch);
        Child monitor = broker.monitor("1g", scene, scratch)) {
      double before = monitor.cpuSeconds();
      watch(broker.kafka(), seconds, latencies);
      Workload.print(
          "Beside %,d tags, the distant pair's %d events took %s ms. The monitor used %.2f cores.",
          LIVE_TAGS,
          latencies.count(),
          latencies.summary("%.0f"),
          (monitor.cpuSeconds() - before) / seconds);
    }
    Path recording = record(scratch.resolve("poses.csv"), seconds);
    Workload.print(
        "A replay of %,d tags for %d s took %.1f s.",
        REPLAYED_TAGS,
        seconds,
        Child.secondsOf(Child.LAUNCHER, "replay", recording, "--scene", scene));
  }

  private static void watch(KafkaConnection kafka, int seconds, Runs latencies) {
    SentPoses sent = new SentPoses();
    try (TopicReader events = new TopicReader(kafka, List.of(kafka.topics().events()), true);
        PosePublisher publisher = kafka.posePublisher()) {
      CompletableFuture<?> feed = CompletableFuture.runAsync(() -> feed(publisher, sent, seconds));
      boolean flowing = true;
      while (flowing || !feed.isDone()) {
        flowing = false;
        for (ConsumerRecord<byte[], byte[]> record : events.poll(Duration.ofSeconds(3))) {
          flowing = true;
          Event event = kafka.decodeEvent(record.value());
          if (event.getA().equals("post")) {
            latencies.add((double) (Micros.of(Instant.now()) - sent.decidedAt(event)) / 1e3);
          }
        }
      }
      feed.join();
    }
  }

  private static void feed(PosePublisher publisher, SentPoses sent, int seconds) {
    long start = Micros.of(Instant.now());
    for (int step = 0; step <= seconds * Workload.RATE; step++) {
      LockSupport.parkNanos(1_000 * (start + step * STEP_MICROS - Micros.of(Instant.now())));
      for (Pose pose : poses(LIVE_TAGS, start, step)) {
        sent.add(pose, Micros.of(Instant.now()));
        publisher.publish(pose);
      }
    }
  }

  private static Path record(Path file, int seconds) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("time,body,x,y\n");
      for (int step = 0; step <= seconds * Workload.RATE; step++) {
        double time = (double) step / Workload.RATE;
        for (Pose pose : poses(REPLAYED_TAGS, 0, step)) {
          out.write(time + "," + pose.getBody() + "," + pose.getX() + "," + pose.getY() + "\n");
        }
      }
    }
    return file;
  }

  /** The tags, and 500 m from them a walker who bumps into a post every two seconds. */
  private static List<Pose> poses(int tags, long start, int step) {
    Instant time = Micros.toInstant(start + step * STEP_MICROS);
    SplittableRandom random = new SplittableRandom(step);
    List<Pose> poses = new ArrayList<>();
    for (int tag = 0; tag < tags; tag++) {
      poses.add(
          pose(time, "tag-" + tag, JITTER * random.nextGaussian(), JITTER * random.nextGaussian()));
    }
    poses.add(pose(time, "post", 500, 0));
    poses.add(pose(time, "walker", 501.5 + 1.2 * Math.cos(Math.PI * step / Workload.RATE), 0));
    return poses;
  }

  private static Pose pose(Instant time, String body, double x, double y) {
    return new Pose(time, body, x, y, 0.0, 0.0, 0.0, 0.0, 1.0, "", "", "");
  }
}
