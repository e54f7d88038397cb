package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * People who walk in circles on an open floor, 12 square metres each, with one thing made awkward.
 *
 * @param giant whether the first body is a train 60 m long
 * @param obstacles posts on a grid beside the floor, which nobody comes near
 * @param gapSeconds a silence of everybody, halfway through
 */
record Walkers(int bodies, int rate, long poses, boolean giant, int obstacles, int gapSeconds) {
  private static final RecordSource NOWHERE = RecordSource.inFile("", 0);
  private static final double RADIUS = 4;
  private static final double TURN_RATE = 0.3;

  SceneSource scene() {
    StringBuilder text = new StringBuilder("models:\n");
    if (giant) {
      text.append("  train: {match: b0, shape: {type: box, size: [60, 2, 2]}}\n");
    }
    text.append(
        """
          person: {match: "*", hold: 2s, shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}}
        """);
    text.append(obstacles == 0 ? "" : "obstacles:\n");
    for (int i = 0; i < obstacles; i++) {
      text.append(
          String.format(
              Locale.ROOT,
              "  post%d: {shape: {type: box, size: [0.2, 0.2, 3], position: [%d, %d, 1.5]}}\n",
              i,
              -10 - i / 200,
              i % 200));
    }
    return new SceneSource("walkers", text.toString(), null);
  }

  Stream<ReceivedPose> stream() {
    String[] ids = IntStream.range(0, bodies).mapToObj(i -> "b" + i).toArray(String[]::new);
    double side = Math.sqrt(12.0 * bodies);
    double[] dice = new SplittableRandom(Workload.SEED).doubles(3L * bodies).toArray();
    return LongStream.range(0, poses)
        .mapToObj(
            index -> {
              int body = (int) (index % bodies);
              double seconds = (double) index / bodies / rate;
              double angle = TURN_RATE * seconds + 2 * Math.PI * dice[3 * body + 2];
              double x = side * dice[3 * body] + RADIUS * Math.cos(angle);
              double y = side * dice[3 * body + 1] + RADIUS * Math.sin(angle);
              long time = Math.round(1e6 * (seconds + (2 * index < poses ? 0 : gapSeconds)));
              return new ReceivedPose(time, ids[body], x, y, 0, 0, 0, 0, 1, "", "", "", NOWHERE);
            });
  }
}
