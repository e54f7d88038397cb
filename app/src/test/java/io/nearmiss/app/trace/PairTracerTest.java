package io.nearmiss.app.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PairTracerTest {
  private static final Scene SCENE =
      new SceneSource(
              "scene.yaml",
              """
              max_gap: 2s
              models:
                parked: {match: "parked*", hold: 3s, shape: {type: sphere, radius: 0.5}}
                ball: {match: "*", reaction_time: 0.5s, shape: {type: sphere, radius: 0.5}}
              obstacles:
                wall: {site: hall, shape: {type: box, size: [2, 50, 50], position: [11, 0, 0]}}
              """,
              null)
          .parse();

  @Test
  void movesBetweenPosesAndWidensTheThresholdWithSpeed() {
    List<TracePoint> trace =
        trace("ball", "wall", List.of(pose("ball", 0, 0), pose("ball", 2, 4)), 0.5);

    TracePoint.Gap gap = trace.get(0).gap();
    assertThat(gap.distance()).isCloseTo(8.5, within(1e-9));
    assertThat(gap.pointB().x()).isCloseTo(10, within(1e-9));
    assertThat(gap.threshold().horizontal()).isCloseTo(0.25 + 0.5 * 2, within(1e-9));
    assertThat(trace.get(0).b().model()).isNull();
  }

  @Test
  void aBodyIsAbsentAcrossAGapAndAfterItsLastPose() {
    List<ReceivedPose> poses = List.of(pose("ball", 0, 0), pose("ball", 1, 1), pose("ball", 5, 2));

    assertThat(trace("ball", "wall", poses, -1, 1, 3, 5, 5.000001))
        .extracting(point -> point.gap() != null)
        .containsExactly(false, true, false, true, false);
  }

  @Test
  void aHoldIsPlayedOut() {
    List<TracePoint> trace = trace("parked", "wall", List.of(pose("parked", 0, 1)), 2.9, 3.1);

    assertThat(trace.get(0).a().held()).isTrue();
    assertThat(trace.get(0).gap().distance()).isCloseTo(8.5, within(1e-9));
    assertThat(trace.get(1).a()).isNull();
  }

  @Test
  void aGroupHasADistanceButNoThreshold() {
    List<ReceivedPose> poses =
        List.of(pose("a", 0, 0, "hall", "crew"), pose("b", 0, 3, "hall", "crew"));

    TracePoint.Gap gap = trace("a", "b", poses, 0).get(0).gap();
    assertThat(gap.distance()).isCloseTo(2, within(1e-9));
    assertThat(gap.threshold()).isNull();
  }

  @Test
  void otherSitesAndOtherBodiesDoNotCount() {
    List<ReceivedPose> poses =
        List.of(pose("a", 0, 0, "yard", ""), pose("c", 0, 1), pose("b", 0, 3));

    TracePoint point = trace("a", "b", poses, 0).get(0);
    assertThat(point.a()).isNull();
    assertThat(point.b().pose().x()).isEqualTo(3);
  }

  @Test
  void timesKeepTheKeyMomentsThatAreInRange() {
    assertThat(PairTracer.times(100, 200, 2, 117, 300))
        .containsExactlyInAnyOrder(100, 117, 150, 200);
  }

  private static List<TracePoint> trace(
      String a, String b, List<ReceivedPose> poses, double... seconds) {
    long[] times = Arrays.stream(seconds).mapToLong(each -> Math.round(each * 1e6)).toArray();
    PairTracer tracer = new PairTracer(SCENE, "hall", a, b, times);
    poses.forEach(tracer::accept);
    return tracer.finish();
  }

  private static ReceivedPose pose(String body, long second, double x) {
    return pose(body, second, x, "hall", "");
  }

  private static ReceivedPose pose(String body, long second, double x, String site, String group) {
    return new ReceivedPose(
        second * 1_000_000,
        body,
        x,
        0,
        0,
        0,
        0,
        0,
        1,
        site,
        "",
        group,
        RecordSource.inFile("poses", 1));
  }
}
