package io.nearmiss.job.detect;

import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.space.Grid;
import io.nearmiss.job.track.Outline;
import io.nearmiss.job.track.Sweep;
import io.nearmiss.job.watch.Watch;
import java.util.ArrayList;
import java.util.List;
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
  private final Packer<Outline> outlines = Outline.packer();
  private final Packer<Sweep> sweeps = Sweep.packer();
  private final List<Sweep> neighbours = new ArrayList<>();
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
    Outline outline = outlines.unpack(packed, 0);
    String site = outline.site();
    neighbours.clear();
    recent.forEachMeeting(
        outline,
        sweeps,
        other -> {
          if (other.site().equals(site)
              && grid.owner(site, outline.bounds(), other.bounds()) == cell) {
            neighbours.add(other);
          }
        });
    recent.add(outline, packed);
    if (grid.owner(site, outline.bounds(), outline.bounds()) == cell) {
      obstacles.forEachNear(outline, neighbours::add);
    }
    if (!neighbours.isEmpty()) {
      checkNeighbours(sweeps.unpack(packed, 0));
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

  private void checkNeighbours(Sweep sweep) {
    for (Sweep other : neighbours) {
      // A sweep meets its own echo.
      if (!other.body().equals(sweep.body())) {
        candidates++;
        Span span = pairCheck.check(sweep.site(), sweep, other);
        if (span != null) {
          spans.accept(span);
        }
      }
    }
  }
}
