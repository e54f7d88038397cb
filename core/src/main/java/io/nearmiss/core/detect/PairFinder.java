package io.nearmiss.core.detect;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.era.Eras;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.space.Grid;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.SweepHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;

/**
 * The second stage: checks each sweep that reaches a cell against the cell's recent ones and the
 * obstacles. Each pair of sweeps is checked once, in one cell, when the later arrives. One per
 * thread.
 */
public final class PairFinder {
  /** What one era's sweeps are checked with. */
  private record Checks(Grid grid, PairCheck pairCheck, Obstacles obstacles) {
    static Checks of(Era era) {
      PairRules rules = new PairRules(era.scene());
      return new Checks(era.grid(), new PairCheck(rules), new Obstacles(era.number(), rules));
    }
  }

  private final Eras eras;
  private final IntFunction<Checks> checksOfEra;
  private final Consumer<Span> spans;
  private final Packer<SweepHeader> headers = SweepHeader.packer();
  private final Packer<Sweep> sweeps = Sweep.packer();
  private final List<Sweep> neighbours = new ArrayList<>();
  private final LongConsumer candidates;
  private final LongConsumer undecided;

  /**
   * Makes a finder.
   *
   * @param candidates counts the pairs of sweeps whose bounds meet
   * @param undecided counts the searches that gave up, and so took their pair as near
   */
  public PairFinder(
      Eras eras, Consumer<Span> spans, LongConsumer candidates, LongConsumer undecided) {
    this.eras = eras;
    this.checksOfEra = eras.each(Checks::of);
    this.spans = spans;
    this.candidates = candidates;
    this.undecided = undecided;
  }

  /**
   * Gives the spans of a packed sweep in one of its cells, and adds it to that cell's recent
   * sweeps.
   */
  public void accept(long cell, byte[] packed, RecentSweeps recent) {
    SweepHeader header = headers.unpack(packed, 0);
    eras.learn(header.era(), header.start());
    Checks checks = checksOfEra.apply(header.era());
    Grid grid = checks.grid();
    String site = header.site();
    neighbours.clear();
    recent.forEachMeeting(
        header,
        sweeps,
        other -> {
          if (other.site().equals(site)
              && grid.owner(site, header.bounds(), other.bounds()) == cell) {
            neighbours.add(other);
          }
        });
    recent.add(header, packed);
    if (grid.owner(site, header.bounds(), header.bounds()) == cell) {
      checks.obstacles().forEachNear(header, neighbours::add);
    }
    if (!neighbours.isEmpty()) {
      checkNeighbours(sweeps.unpack(packed, 0), checks.pairCheck());
    }
  }

  private void checkNeighbours(Sweep sweep, PairCheck pairCheck) {
    long undecidedBefore = pairCheck.undecided();
    for (Sweep other : neighbours) {
      // A sweep that leaps can meet its own echo, which is no pair.
      if (!other.body().equals(sweep.body())) {
        candidates.accept(1);
        pairCheck.check(sweep.site(), sweep, other, spans);
      }
    }
    undecided.accept(pairCheck.undecided() - undecidedBefore);
  }
}
