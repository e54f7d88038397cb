package io.nearmiss.app.oracle;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Drones of radius 0.5 under limits of 10 across and 3 up, with answers worked out on paper. */
class UprightLimitsTest {
  private static final String SCENE =
      """
      max_gap: 20s
      hysteresis: 0.1
      models:
        wary: {match: "wary*", class: drone, reaction_time: 1s, shape: {type: sphere, radius: 0.5}}
        drone: {match: "*", shape: {type: sphere, radius: 0.5}}
      rules:
        - {between: [drone, drone], near: {horizontal: 10, vertical: 3}}
      """;

  private static List<Encounter> encounters;

  @BeforeAll
  static void fly() throws Exception {
    List<ReceivedPose> poses = new ArrayList<>();
    pair(poses, "10.9 across", 10.9, 0, 10.9, 0);
    pair(poses, "3.9 up", 0, 3.9, 0, 3.9);
    pair(poses, "9 across and 2.5 up", 9, 2.5, 9, 2.5);
    pair(poses, "11.1 across", 11.1, 0, 11.1, 0);
    pair(poses, "4.1 up", 0, 4.1, 0, 4.1);
    pair(poses, "climbing", 5, -5, 5, 5);
    pair(poses, "crossing", -20, 2, 20, 2);
    pair(poses, "wary, climbing", 5, -10, 5, 10);
    pair(poses, "wary, crossing", -20, 2, 20, 2);
    poses.sort(comparingLong(ReceivedPose::time));
    encounters =
        Encounter.in(JobRun.inOrder(new SceneSource("drones.yaml", SCENE, null), poses).events());
  }

  @Test
  void aPairIsNearOnlyWithinBothLimits() {
    assertThat(encounters)
        .extracting(encounter -> encounter.first().getSite())
        .containsOnlyOnce("10.9 across", "3.9 up", "9 across and 2.5 up")
        .doesNotContain("11.1 across", "4.1 up");
    assertThat(on("9 across and 2.5 up").first())
        .extracting("threshold", "thresholdVertical")
        .containsExactly(10.0, 3.0);
  }

  @Test
  void hysteresisWidensBothLimits() {
    assertSpan("climbing", 5 - 4, 5 + 4.1);
    assertSpan("crossing", (20 - 11) / 4.0, (20 + 11.1) / 4);
  }

  @Test
  void speedWidensBothLimits() {
    assertSpan("wary, climbing", (10 - 6) / 2.0, (10 + 6.1) / 2);
    assertSpan("wary, crossing", (20 - 15) / 4.0, (20 + 15.1) / 4);
  }

  private static void assertSpan(String site, double startSeconds, double endSeconds) {
    assertThat(on(site).start() / 1e6).isCloseTo(startSeconds, within(0.00025));
    assertThat(on(site).end() / 1e6).isCloseTo(endSeconds, within(0.00025));
  }

  private static Encounter on(String site) {
    return encounters.stream()
        .filter(e -> e.first().getSite().equals(site))
        .findAny()
        .orElseThrow();
  }

  /** One drone hovers for ten seconds, while another goes from one offset to the other. */
  private static void pair(
      List<ReceivedPose> poses, String site, double fromX, double fromZ, double toX, double toZ) {
    poses.add(tilted(0, "hovering, " + site, site, 0, 0));
    poses.add(tilted(10, "hovering, " + site, site, 0, 0));
    poses.add(tilted(0, site, site, fromX, fromZ));
    poses.add(tilted(10, site, site, toX, toZ));
  }

  private static ReceivedPose tilted(long seconds, String body, String site, double x, double z) {
    RecordSource source = RecordSource.inFile("drones", 0);
    return new ReceivedPose(
        seconds * 1_000_000, body, x, 0, 50 + z, 0, 0.6, 0, 0.8, site, "", "", source);
  }
}
