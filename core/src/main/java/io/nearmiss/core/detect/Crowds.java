package io.nearmiss.core.detect;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Bounds the work that a sweep can cost. A sweep is in a crowd if more than {@code max_crowd}
 * others are within reach as it starts. Two that are both in a crowd are not checked against each
 * other.
 */
final class Crowds {

  private final Unchecked unchecked;
  private int counted;

  Crowds(Consumer<Status> statuses) {
    unchecked = new Unchecked(StatusType.CROWDED, statuses);
  }

  boolean surround(Sweep sweep, RecentSweeps recent, Scene scene) {
    // Counting is most of a crowd's cost. A body that is already reported as crowded stays so
    // while an eighth of the limit is around it, which takes less counting.
    int limit = unchecked.covers(sweep) ? scene.maxCrowd() / 8 : scene.maxCrowd();
    // If all bodies report at the same times, the first sweep of a round overlaps none that is
    // stored. So we also count those that ended just before it.
    return holds(limit, sweep, sweep.start() - 1, recent, scene);
  }

  /** Whether a sweep that came before its crowd did has turned out to be in one. */
  boolean haveFormedAround(Sweep sweep, RecentSweeps recent, Scene scene) {
    return unchecked.covers(sweep)
        || holds(scene.maxCrowd(), sweep, sweep.lastMoment(), recent, scene);
  }

  /** Counts at the sweep's start and at another moment, and reports a crowd. */
  private boolean holds(int limit, Sweep sweep, long moment, RecentSweeps recent, Scene scene) {
    boolean crowded =
        exceed(limit, sweep.bounds(), sweep.start(), recent)
            || exceed(limit, sweep.bounds(), moment, recent);
    if (crowded) {
      report(sweep, scene);
    }
    return crowded;
  }

  private void report(Sweep sweep, Scene scene) {
    unchecked.report(
        sweep,
        scene,
        () ->
            String.format(
                Locale.ROOT,
                "more than %,d bodies crowd around (%.1f, %.1f)%s, so they are not checked against"
                    + " each other; switch spare tags off, or raise max_crowd",
                scene.maxCrowd(),
                sweep.from().x(),
                sweep.from().y(),
                sweep.site().isEmpty() ? "" : " on site '" + sweep.site() + "'"));
  }

  /** The body's own sweep may be among those counted, so one more than the limit is allowed. */
  private boolean exceed(int limit, Bounds bounds, long moment, RecentSweeps recent) {
    counted = 0;
    Bucket.SweepTest isOneTooMany = (bytes, offset) -> ++counted > limit + 1;
    return recent.crowded.anyMeeting(bounds, moment, moment, isOneTooMany)
        || recent.ordinary.anyMeeting(bounds, moment, moment, isOneTooMany);
  }
}
