package io.nearmiss.core.detect;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.math.BigDecimal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the work that a sweep can cost. A sweep is in a crowd if more than {@code max_crowd}
 * others are within reach as it starts. Two that are both in a crowd are not checked against each
 * other.
 */
final class Crowds {

  /**
   * Where and when a crowd was counted. Counting is most of its cost, so the count is used again.
   */
  record Spot(Bounds point, long moment) {
    boolean holds(Sweep sweep) {
      return Math.abs(sweep.start() - moment) <= LINGER && sweep.bounds().meets(point);
    }
  }

  /** A body may count as in a crowd for this many microseconds after the crowd has left it. */
  private static final long LINGER = 2_000_000;

  /**
   * In a backlog a body's sweeps come ahead of its neighbours'. It must not leave the crowd for
   * that, or all of them would have to look at it.
   */
  private static final long[] LOOK_BACK = {0, 1, 250_000, 500_000, 1_000_000, LINGER};

  private final Unchecked unchecked;
  private int room;
  private final Search count = new Search((bytes, offset) -> --room < 0);

  Crowds(Consumer<Status> statuses) {
    unchecked = new Unchecked(StatusType.CROWDED, statuses);
  }

  boolean surround(Sweep sweep, RecentSweeps recent, Scene scene) {
    if (!unchecked.reaches(sweep)) {
      // If all bodies report at the same times, the first sweep of a round overlaps none that is
      // stored. So we also count those that ended just before it.
      return holds(sweep, sweep.start() - 1, recent, scene);
    }
    if (recent.lastCrowd == null || !recent.lastCrowd.holds(sweep)) {
      Spot found = lookBack(sweep, recent, scene);
      if (found == null) {
        return false;
      }
      recent.lastCrowd = found;
    }
    report(sweep, scene);
    return true;
  }

  /** A body that is already reported as crowded stays so while an eighth of the limit is around. */
  private @Nullable Spot lookBack(Sweep sweep, RecentSweeps recent, Scene scene) {
    for (long back : LOOK_BACK) {
      if (exceed(scene.maxCrowd() / 8, sweep.bounds(), sweep.start() - back, recent)) {
        Vector3 centre = sweep.bounds().centre();
        return new Spot(Bounds.ofPoint(centre.x(), centre.y(), centre.z()), sweep.start() - back);
      }
    }
    return null;
  }

  /** Whether users have been told that the sweep is in a crowd throughout. */
  boolean wereReportedAround(Sweep sweep) {
    return unchecked.covers(sweep);
  }

  /** Whether a sweep that came before its crowd did has turned out to be in one. */
  boolean haveFormedAround(Sweep sweep, RecentSweeps recent, Scene scene) {
    return wereReportedAround(sweep) || holds(sweep, sweep.lastMoment(), recent, scene);
  }

  /** Counts at the sweep's start and at another moment, and reports a crowd. */
  private boolean holds(Sweep sweep, long moment, RecentSweeps recent, Scene scene) {
    int limit = scene.maxCrowd();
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
            "more than "
                + scene.maxCrowd()
                + " bodies crowd around ("
                + tenths(sweep.from().x())
                + ", "
                + tenths(sweep.from().y())
                + ")"
                + (sweep.site().isEmpty() ? "" : " on site '" + sweep.site() + "'")
                + ", so they are not checked against each other; switch spare tags off, or raise max_crowd");
  }

  /** Thousands of bodies are told of at once, and String.format would hold up the alerts. */
  private static BigDecimal tenths(double metres) {
    return BigDecimal.valueOf(Math.round(10 * metres), 1);
  }

  /** The body's own sweep may be among those counted, so one more than the limit is allowed. */
  private boolean exceed(int limit, Bounds bounds, long moment, RecentSweeps recent) {
    room = limit + 1;
    count.aim(bounds, moment, moment);
    return recent.crowded.anyMeeting(count) || recent.ordinary.anyMeeting(count);
  }
}
