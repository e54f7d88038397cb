package io.nearmiss.app.trace;

import io.nearmiss.app.trace.SweepWindows.Window;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.FixedIndex;
import io.nearmiss.core.text.CodePoints;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Workspace;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the least distance of any watched pair in a recording, however far it is from an encounter.
 * The least so far rules out nearly every pair by its bounds.
 */
public final class ClosestApproach {
  /**
   * Where a pair was closest.
   *
   * @param distance metres between the surfaces; negative in a collision
   * @param time microseconds since the epoch
   */
  public record Closest(double distance, String a, String b, long time) {}

  private record BodyPath(List<Sweep> sweeps, Bounds bounds) {}

  /** Metres. No two accepted poses are this far apart. */
  private static final double EVERYWHERE = 1e9;

  private final PairRules rules;
  private final FixedIndex<Obstacle> obstacles;
  private final Approach approach = new Approach(new Workspace());
  private @Nullable Closest closest;
  private double least = EVERYWHERE;

  private ClosestApproach(Scene scene) {
    rules = new PairRules(scene);
    obstacles =
        new FixedIndex<>(
            scene.obstacles(), each -> new FixedIndex.Place(each.site(), each.volume().bounds()));
  }

  /**
   * Null if no pair was watched. A body that may ride another is not held against it, since only
   * the events know when it was aboard.
   */
  public static @Nullable Closest of(Iterator<Reading> admitted, Scene scene) {
    ClosestApproach search = new ClosestApproach(scene);
    SweepWindows.play(admitted, scene, body -> true, search::search);
    return search.closest;
  }

  private void search(Window window) {
    List<BodyPath> byX =
        window.paths().values().stream()
            .map(
                sweeps ->
                    new BodyPath(
                        sweeps,
                        sweeps.stream().map(Sweep::bounds).reduce(Bounds::union).orElseThrow()))
            .sorted(
                Comparator.comparingDouble((BodyPath path) -> path.bounds.minX())
                    .thenComparing(path -> path.sweeps.get(0).body()))
            .toList();
    for (int i = 0; i < byX.size(); i++) {
      BodyPath a = byX.get(i);
      for (int j = i + 1;
          j < byX.size() && byX.get(j).bounds.minX() <= a.bounds.maxX() + reach();
          j++) {
        if (mayBeat(a.bounds, byX.get(j).bounds)) {
          window.forEachOverlap(a.sweeps, byX.get(j).sweeps, this::measure);
        }
      }
      a.sweeps.stream().filter(sweep -> window.holds(sweep.start())).forEach(this::searchObstacles);
    }
  }

  private void searchObstacles(Sweep sweep) {
    obstacles.forEachMeeting(
        sweep.site(),
        sweep.bounds().padded(reach(), reach()),
        obstacle -> {
          if (obstacle.volume().mayMeet(sweep.bounds().padded(reach(), reach()))) {
            measure(sweep, CommonMotion.standing(obstacle, rules));
          }
        });
  }

  private void measure(Sweep a, Sweep b) {
    int first = a.state().collider();
    int second = b.state().collider();
    if (!mayBeat(a.bounds(), b.bounds())
        || rules.threshold(a.state(), b.state()) == null
        || rules.carries(first, second)
        || rules.carries(second, first)) {
      return;
    }
    CommonMotion motion =
        CodePoints.compare(a.body(), b.body()) < 0
            ? new CommonMotion(a, b)
            : new CommonMotion(b, a);
    motion.aim(approach, rules);
    double fraction = approach.closest(0, 1, least);
    if (fraction != Approach.NEVER) {
      least = approach.distanceAt(fraction);
      closest = new Closest(least, motion.a().body(), motion.b().body(), motion.timeAt(fraction));
    }
  }

  private boolean mayBeat(Bounds a, Bounds b) {
    return a.padded(reach(), reach()).meets(b);
  }

  private double reach() {
    return Math.max(least, 0);
  }
}
