package io.nearmiss.app.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.app.trace.ClosestApproach.Closest;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ClosestApproachTest {
  private static final int BODIES = 6;
  private static final int STEPS = 60;
  private static final long STEP = 300_000;

  private static final Scene SCENE =
      new SceneSource(
              "scene",
              """
      max_gap: 400ms
      models:
        ball: {match: "*", shape: {type: sphere, radius: 0.5}, max_speed: 1000}
      obstacles:
        post: {site: s0, shape: {type: sphere, radius: 0.5}}
      """,
              null)
          .parse();

  /** Balls wander on two sites, and drop poses. The first two are a group. */
  @Test
  void agreesWithTheClosedFormForSpheres() {
    int clean = 0;
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      double spread = 10 + 4 * seed;
      Vector3[][] places = new Vector3[BODIES][STEPS];
      List<Reading> poses = new ArrayList<>();
      Vector3[] now = new Vector3[BODIES];
      Arrays.setAll(now, body -> across(random, spread));
      for (int step = 0; step < STEPS; step++) {
        for (int body = 0; body < BODIES; body++) {
          now[body] = now[body].plus(across(random, 3));
          if (random.nextInt(8) > 0) {
            places[body][step] = now[body];
            poses.add(
                new ReceivedPose(
                    step * STEP,
                    "b" + body,
                    now[body].x(),
                    now[body].y(),
                    0,
                    0,
                    0,
                    0,
                    1,
                    "s" + body / 4,
                    "",
                    body < 2 ? "g" : "",
                    RecordSource.inFile("f", poses.size())));
          }
        }
      }

      Closest found =
          ClosestApproach.of(poses.stream().map(new Admission(SCENE)::admit).iterator(), SCENE);

      assertThat(found.distance()).as("seed " + seed).isCloseTo(leastOf(places), within(2e-4));
      clean += found.distance() > 1 ? 1 : 0;
    }
    assertThat(clean).isBetween(30, 90);
  }

  private static double leastOf(Vector3[][] places) {
    Vector3[] post = new Vector3[STEPS];
    Arrays.fill(post, Vector3.ZERO);
    double least = Double.POSITIVE_INFINITY;
    for (int a = 0; a < BODIES; a++) {
      least = a < 4 ? Math.min(least, leastOf(places[a], post)) : least;
      for (int b = Math.max(a + 1, 2); b < BODIES && a / 4 == b / 4; b++) {
        least = Math.min(least, leastOf(places[a], places[b]));
      }
    }
    return least - 1;
  }

  private static double leastOf(Vector3[] a, Vector3[] b) {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < STEPS; i++) {
      if (a[i] != null && b[i] != null) {
        Vector3 from = a[i].minus(b[i]);
        boolean goesOn = i + 1 < STEPS && a[i + 1] != null && b[i + 1] != null;
        Vector3 move = goesOn ? a[i + 1].minus(b[i + 1]).minus(from) : Vector3.ZERO;
        double along = goesOn ? Math.max(0, Math.min(1, -from.dot(move) / move.dot(move))) : 0;
        least = Math.min(least, from.plus(move.times(along)).length());
      }
    }
    return least;
  }

  private static Vector3 across(Random random, double width) {
    return new Vector3(width * (random.nextDouble() - 0.5), width * (random.nextDouble() - 0.5), 0);
  }
}
