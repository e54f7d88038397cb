package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Step;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.app.trace.TracePoint;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The seconds around an encounter, worked out again from its poses. */
final class Playback {
  private static final long SECOND = 1_000_000;
  private static final long LEAD = 4 * SECOND;

  /** Of a long encounter, this much is shown on either side of the chosen moment. */
  private static final long LONGEST_HALF = 20 * SECOND;

  private static final long STEP = SECOND / 25;

  record Posed(int model, List<Double> placement) {}

  record Gap(
      double distance, List<Double> pointA, List<Double> pointB, @Nullable Double threshold) {}

  record Sample(double time, @Nullable Posed a, @Nullable Posed b, @Nullable Gap gap) {}

  final long from;
  final long to;
  private final Scene scene;
  private final Incident incident;

  Playback(Scene scene, KnownEncounter encounter, long moment) {
    this.scene = scene;
    this.incident = encounter.incident();
    this.from = Math.max(incident.start() - LEAD, moment - LONGEST_HALF);
    this.to =
        Math.min(
            encounter.isOpen() ? Long.MAX_VALUE : incident.end() + LEAD, moment + LONGEST_HALF);
  }

  /** The poses must be in time order. */
  List<Sample> samples(List<ReceivedPose> poses) {
    // Past the newest pose and event lies the future, which a hold must not be drawn into.
    long known = poses.stream().mapToLong(ReceivedPose::time).reduce(incident.end(), Math::max);
    long last = Math.min(to, known);
    long[] keyMoments =
        LongStream.concat(
                incident.steps().stream().mapToLong(Step::time),
                LongStream.of(incident.closest().time()))
            .toArray();
    long[] times =
        PairTracer.times(from, last, (int) Math.max(1, (last - from) / STEP), keyMoments);
    PairTracer tracer = new PairTracer(scene, incident.site(), incident.a(), incident.b(), times);
    poses.forEach(tracer::accept);
    return tracer.finish().stream()
        .map(Playback::sample)
        .dropWhile(sample -> sample.a() == null && sample.b() == null)
        .toList();
  }

  private static Sample sample(TracePoint point) {
    TracePoint.Gap gap = point.gap();
    return new Sample(
        point.time() / (double) SECOND,
        posed(point.a()),
        posed(point.b()),
        gap == null
            ? null
            : new Gap(
                Json.metres(gap.distance()),
                Json.point(gap.pointA()),
                Json.point(gap.pointB()),
                gap.threshold() == null ? null : Json.metres(gap.threshold().horizontal())));
  }

  private static @Nullable Posed posed(TracePoint.@Nullable Side side) {
    return side == null || side.model() == null
        ? null
        : new Posed(side.model().index(), Json.placement(side.pose()));
  }
}
