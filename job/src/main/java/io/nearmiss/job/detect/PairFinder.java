package io.nearmiss.job.detect;

import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.space.Grid;
import io.nearmiss.job.track.Sweep;
import io.nearmiss.job.watch.Watch;
import java.util.function.Consumer;

/**
 * The second stage: checks each sweep that reaches a cell against the cell's recent ones and the
 * obstacles. Each pair of sweeps is checked once, in one cell, when the later arrives. One per
 * thread.
 */
public final class PairFinder {
  private final Grid grid;
  private final PairCheck pairCheck;
  private final Obstacles obstacles;
  private final Consumer<Span> spans;
  private final Packer<Sweep> packer = Sweep.packer();
  private long candidates;

  public PairFinder(Scene scene, Grid grid, Consumer<Span> spans) {
    Watch watch = new Watch(scene);

    this.grid = grid;
    this.spans = spans;
    this.pairCheck = new PairCheck(watch);
    this.obstacles = new Obstacles(watch);
  }

  /**
   * Gives the spans of a packed sweep in one of its cells, and adds it to that cell's recent
   * sweeps.
   */
  public void accept(long cell, byte[] packed, RecentSweeps recent) {
    Sweep sweep = packer.unpack(packed, 0);
    String site = sweep.site();
    recent.forEachMeeting(
        sweep,
        packer,
        other -> {
          if (!other.body().equals(sweep.body())
              && other.site().equals(site)
              && grid.owner(site, sweep.bounds(), other.bounds()) == cell) {
            check(sweep, other);
          }
        });
    recent.add(sweep, packed);
    if (grid.owner(site, sweep.bounds(), sweep.bounds()) == cell) {
      obstacles.forEachNear(sweep, obstacle -> check(sweep, obstacle));
    }
  }

  /** How many pairs of sweeps have had bounds that meet. */
  public long candidates() {
    return candidates;
  }

  /** How many searches have given up, and so counted their pair as near. */
  public long undecided() {
    return pairCheck.undecided();
  }

  private void check(Sweep sweep, Sweep other) {
    candidates++;
    Span span = pairCheck.check(sweep.site(), sweep, other);
    if (span != null) {
      spans.accept(span);
    }
  }
}
