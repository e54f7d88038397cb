package io.nearmiss.app.oracle;

import static io.nearmiss.app.oracle.Encounter.micros;
import static io.nearmiss.schemas.EventType.COLLISION;
import static io.nearmiss.schemas.StatusType.JUMPED;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** People 1.6 m apart whose tags report at 10 Hz with 0.3 m of noise on each axis. */
class NoisyTagsTest {
  private static final String SCENE =
      """
      models:
        raw:
          match: "raw*"
          max_speed: 4
          shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
        smoothed:
          match: "*"
          max_speed: 4
          smooth: 2s
          shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
      """;
  private static final double WINDOW = 2;
  private static final double MEETING = 10;

  private static JobRun run;

  @BeforeAll
  static void standAndWalk() throws Exception {
    Random random = new Random(1);
    List<ReceivedPose> poses = new ArrayList<>();
    for (int tenths = 0; tenths <= (600 + WINDOW) * 10; tenths++) {
      double time = tenths / 10.0;
      report(poses, "raw", time, 0.8, random);
      report(poses, "standing", time, 0.8, random);
      if (time <= 2 * MEETING) {
        report(poses, "walking", time, 1.2 * (time - MEETING), random);
      }
    }
    run = JobRun.inOrder(new SceneSource("people.yaml", SCENE, null), poses);
  }

  @Test
  void rawNoiseRaisesCollisionsAndJumps() {
    assertThat(collisionTimes("raw")).isNotEmpty();
    assertThat(jumpTimes("raw")).isNotEmpty();
  }

  @Test
  void aFilledWindowRaisesNoneInTenMinutes() {
    assertThat(collisionTimes("standing")).noneMatch(time -> time > WINDOW);
    assertThat(jumpTimes("standing")).noneMatch(time -> time > WINDOW);
  }

  @Test
  void aWalkThroughEachOtherIsStillCaught() {
    assertThat(collisionTimes("walking"))
        .isNotEmpty()
        .allMatch(time -> Math.abs(time - MEETING) < 0.5);
  }

  private static List<Double> collisionTimes(String site) {
    return run.events().stream()
        .filter(event -> event.getType() == COLLISION && event.getSite().equals(site))
        .map(event -> micros(event.getTime()) / 1e6)
        .toList();
  }

  private static List<Double> jumpTimes(String site) {
    return run.statuses().stream()
        .filter(status -> status.getType() == JUMPED && site.equals(status.getSite()))
        .map(status -> micros(status.getTime()) / 1e6)
        .toList();
  }

  /** Adds a pose each for two people, at x and at -x. */
  private static void report(
      List<ReceivedPose> poses, String site, double time, double x, Random random) {
    for (int side : new int[] {-1, 1}) {
      poses.add(
          new ReceivedPose(
              Math.round(time * 1e6),
              site + side,
              random.nextGaussian(side * x, 0.3),
              random.nextGaussian(0, 0.3),
              random.nextGaussian(0, 0.3),
              0,
              0,
              0,
              1,
              site,
              "",
              "",
              RecordSource.inFile("tags", 0)));
    }
  }
}
