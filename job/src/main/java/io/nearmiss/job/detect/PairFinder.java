package io.nearmiss.job.detect;

import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.era.Era;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.space.Grid;
import io.nearmiss.job.track.Outline;
import io.nearmiss.job.track.Sweep;
import io.nearmiss.job.watch.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * The second stage: checks each sweep that reaches a cell against the cell's recent ones and the
 * obstacles. Each pair of sweeps is checked once, in one cell, when the later arrives. One per
 * thread.
 */
public final class PairFinder {
  /** What one era's sweeps are checked with. */
  private record Checks(Grid grid, PairCheck pairCheck, Obstacles obstacles) {
    static Checks of(Era era) {
      Watch watch = new Watch(era.scene());
      return new Checks(era.grid(), new PairCheck(watch), new Obstacles(era.number(), watch));
    }
  }

  private final Eras eras;
  private final IntFunction<Checks> checksOfEra;
  private final Consumer<Span> spans;
  private final Packer<Outline> outlines = Outline.packer();
  private final Packer<Sweep> sweeps = Sweep.packer();
  private final List<Sweep> neighbours = new ArrayList<>();
  private long candidates;
  private long undecided;

  public PairFinder(Eras eras, Consumer<Span> spans) {
    this.eras = eras;
    this.checksOfEra = eras.each(Checks::of);
    this.spans = spans;
  }

  /**
   * Gives the spans of a packed sweep in one of its cells, and adds it to that cell's recent
   * sweeps.
   */
  public void accept(long cell, byte[] packed, RecentSweeps recent) {
    Outline outline = outlines.unpack(packed, 0);
    eras.learn(outline.era(), outline.start());
    Checks checks = checksOfEra.apply(outline.era());
    Grid grid = checks.grid();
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
      checks.obstacles().forEachNear(outline, neighbours::add);
    }
    if (!neighbours.isEmpty()) {
      checkNeighbours(sweeps.unpack(packed, 0), checks.pairCheck());
    }
  }

  /** How many pairs of sweeps have had bounds that meet. */
  public long candidates() {
    return candidates;
  }

  /** How many searches have given up, and so counted their pair as near. */
  public long undecided() {
    return undecided;
  }

  private void checkNeighbours(Sweep sweep, PairCheck pairCheck) {
    long undecidedBefore = pairCheck.undecided();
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
    undecided += pairCheck.undecided() - undecidedBefore;
  }
}
