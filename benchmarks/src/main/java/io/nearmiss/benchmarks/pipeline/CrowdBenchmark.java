package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.text.Micros;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A box of spare tags at one point, and what it does to the alerts of a pair far from it. */
final class CrowdBenchmark {
  private static final int LIVE_TAGS = 2_000;
  private static final int REPLAYED_TAGS = 1_000;
  private static final long STEP_MICROS = 1_000_000 / Workload.RATE;
  private static final double JITTER = 0.05;

  /** Where a crowd forms under a running monitor, its tags first lie apart for this long. */
  private static final int STEPS_APART = 20 * Workload.RATE;

  private static final String SCENE =
      """
      models:
        tag: {match: "*", shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}}
      """;

  private CrowdBenchmark() {}

  static void run(Path scratch, int seconds) throws Exception {
    Path scene = Files.writeString(scratch.resolve("scene.yaml"), SCENE);
    for (int apart : new int[] {0, STEPS_APART}) {
      Path folder = Files.createTempDirectory(scratch, "live");
      try (Broker broker = Broker.start(folder);
          Child unused = broker.monitor("1g", scene, folder)) {
        watch(broker.kafka(), apart, seconds);
      }
    }
    Path recording = record(scratch.resolve("poses.csv"), seconds);
    Workload.print(
        "A replay of %,d tags for %d s took %.1f s.",
        REPLAYED_TAGS,
        seconds,
        Child.secondsOf(Child.LAUNCHER, "replay", recording, "--scene", scene));
  }

  private static void watch(KafkaConnection kafka, int stepsApart, int seconds) {
    long start = Micros.of(Instant.now().plusMillis(500)) + stepsApart * STEP_MICROS;
    Runs latencies = new Runs();
    for (Arrival each : Arrival.during(out -> feed(out, start, stepsApart, seconds), kafka)) {
      if (each.a().equals("post") && each.time() >= start - STEP_MICROS) {
        latencies.add((double) each.latency() / 1e3);
      }
    }
    Workload.print(
        "With %,d tags at one point %s, the distant pair's %d events took %s ms.",
        LIVE_TAGS,
        stepsApart == 0 ? "from a cold start" : "after a time apart",
        latencies.count(),
        latencies.summary("%.0f"));
  }

  private static void feed(Consumer<Pose> out, long start, int stepsApart, int seconds) {
    for (int step = -stepsApart; step <= seconds * Workload.RATE; step++) {
      LockSupport.parkNanos(1_000 * (start + step * STEP_MICROS - Micros.of(Instant.now())));
      poses(LIVE_TAGS, start, step).forEach(out);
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
      double x = step < 0 ? -5.0 * tag : 0;
      poses.add(
          pose(
              time,
              "tag-" + tag,
              x + JITTER * random.nextGaussian(),
              JITTER * random.nextGaussian()));
    }
    poses.add(pose(time, "post", 500, 0));
    poses.add(pose(time, "walker", 501.5 + 1.2 * Math.cos(Math.PI * step / Workload.RATE), 0));
    return poses;
  }

  private static Pose pose(Instant time, String body, double x, double y) {
    return new Pose(time, body, x, y, 0.0, 0.0, 0.0, 0.0, 1.0, "", "", "");
  }
}
