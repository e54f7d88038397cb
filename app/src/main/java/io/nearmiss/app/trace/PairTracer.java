package io.nearmiss.app.trace;

import io.nearmiss.app.trace.TracePoint.Gap;
import io.nearmiss.app.trace.TracePoint.Side;
import io.nearmiss.core.era.Eras;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.rules.FilterState;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.Track;
import io.nearmiss.core.track.Tracker;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one pair through chosen moments, for plots and playback. The poses go through the job's
 * own {@link Tracker}, so gaps, holds, jumps and smoothing come out as they did for the events. Its
 * memory does not grow with the number of poses.
 */
public final class PairTracer {
  private record Presence(Side side, FilterState state) {}

  private final Scene scene;
  private final PairRules rules;
  private final String site;
  private final long[] times;
  private final Follower a;
  private final Follower b;

  /**
   * Either id may be an obstacle's.
   *
   * @param times microseconds since the epoch, in any order
   */
  public PairTracer(Scene scene, String site, String a, String b, long[] times) {
    this.scene = scene;
    this.rules = new PairRules(scene);
    this.site = site;
    this.times = Arrays.stream(times).sorted().distinct().toArray();
    this.a = new Follower(a);
    this.b = new Follower(b);
  }

  /** Both ends of a range, equal steps between, and those of the key moments that lie in it. */
  public static long[] times(long from, long to, int steps, long... keyMoments) {
    LongStream even =
        LongStream.rangeClosed(0, steps)
            .map(step -> from + Math.round((double) (to - from) * (double) step / steps));
    return LongStream.concat(even, Arrays.stream(keyMoments).filter(t -> t >= from && t <= to))
        .toArray();
  }

  /** How many microseconds of poses, before and after a moment, can bear on it. */
  public static long context(Scene scene) {
    return scene.models().stream()
        .mapToLong(model -> Math.max(model.hold(), model.maxGap()) + model.smooth())
        .max()
        .orElse(0);
  }

  /** Takes an admitted pose. Each body's must come in time order; other bodies' are ignored. */
  public void accept(ReceivedPose pose) {
    a.accept(pose);
    b.accept(pose);
  }

  /** Plays out any hold, and gives a point for each moment, in time order. */
  public List<TracePoint> finish() {
    a.finish();
    b.finish();
    Workspace workspace = new Workspace();
    List<TracePoint> points = new ArrayList<>();
    for (int i = 0; i < times.length; i++) {
      Presence first = a.presenceAt(i, b);
      Presence second = b.presenceAt(i, a);
      points.add(
          new TracePoint(
              times[i],
              first == null ? null : first.side,
              second == null ? null : second.side,
              first == null || second == null ? null : gap(first, second, workspace)));
    }
    return points;
  }

  private Gap gap(Presence first, Presence second, Workspace workspace) {
    Separation out = new Separation();
    Proximity.signedDistance(posed(first.side), posed(second.side), out, workspace);
    return new Gap(
        out.distance(), out.pointA(), out.pointB(), rules.threshold(first.state, second.state));
  }

  private static TransformedShape posed(Side side) {
    return new TransformedShape(side.shape(), side.pose());
  }

  /** Where one of the two is at each moment. */
  private final class Follower {
    private final String id;
    private final Track track;
    private final Tracker tracker = new Tracker(Eras.of(scene, null), 0, 0, this::swept);
    private final @Nullable Presence[] presences = new Presence[times.length];

    private @Nullable Obstacle fixed;

    Follower(String id) {
      this.id = id;
      this.track = new Track(id);
      for (Obstacle obstacle : scene.obstacles()) {
        if (obstacle.id().equals(id) && (obstacle.site() == null || site.equals(obstacle.site()))) {
          fixed = obstacle;
        }
      }
    }

    @Nullable Presence presenceAt(int moment, Follower other) {
      Presence body = other.presences[moment];
      if (fixed == null || body == null) {
        return presences[moment];
      }
      Volume volume = fixed.volume();
      return new Presence(
          new Side(
              volume.near(body.side.shape(), body.side.pose()), volume.placement(), null, false),
          new FilterState(rules.colliderOf(fixed).index(), "", 0, List.of()));
    }

    void accept(ReceivedPose pose) {
      if (pose.body().equals(id)) {
        tracker.accept(track, pose, Tracker.NO_WATERMARK);
      }
    }

    void finish() {
      tracker.advance(track, Long.MAX_VALUE);
    }

    private void swept(Sweep sweep) {
      if (sweep.echo() || !sweep.site().equals(site)) {
        return;
      }
      Model model = scene.models().get(sweep.state().collider());
      int found = Arrays.binarySearch(times, sweep.start());
      for (int i = found < 0 ? ~found : found;
          i < times.length && times[i] <= sweep.lastMoment();
          i++) {
        Side side = new Side(model.shape(), sweep.poseAt(times[i]), model, sweep.held());
        presences[i] = new Presence(side, sweep.state());
      }
    }
  }
}
