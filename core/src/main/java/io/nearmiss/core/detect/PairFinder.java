package io.nearmiss.core.detect;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.era.Eras;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.Grid;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.SweepHeader;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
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
  private record Checks(Scene scene, Grid grid, PairCheck pairCheck, Obstacles obstacles) {
    static Checks of(Era era) {
      PairRules rules = new PairRules(era.scene());
      return new Checks(
          era.scene(), era.grid(), new PairCheck(rules), new Obstacles(era.number(), rules));
    }
  }

  /** A sweep whose checks wait, in case a crowd is forming around it. */
  private record Waiting(Sweep sweep, List<Sweep> neighbours, PairCheck pairCheck) {}

  private static final int MOST_WAITING_PAIRS = 1 << 14;

  private static final String SHORT_OF_MEMORY =
      "the motion of its neighbours had been dropped for want of memory; check the unit of the"
          + " poses' times, lower max_gap or --lateness, or give the monitor more heap";

  private final Eras eras;
  private final IntFunction<Checks> checksOfEra;
  private final Consumer<Span> spans;
  private final Packer<SweepHeader> headers = SweepHeader.packer();
  private final Packer<Sweep> sweeps = Sweep.packer();
  private final List<Sweep> neighbours = new ArrayList<>();
  private final Consumer<Sweep> addNeighbour = neighbours::add;
  private final Search gather =
      new Search((bytes, offset) -> !neighbours.add(sweeps.unpack(bytes, offset)));
  private final List<Waiting> waiting = new ArrayList<>();
  private int waitingPairs;
  private final Crowds crowds;
  private final Unchecked shed;
  private final LongConsumer candidates;
  private final LongConsumer undecided;

  /**
   * Makes a finder.
   *
   * @param candidates counts the pairs of sweeps whose bounds meet
   * @param undecided counts the searches that gave up, and so took their pair as near
   */
  public PairFinder(
      Eras eras,
      Consumer<Span> spans,
      Consumer<Status> statuses,
      LongConsumer candidates,
      LongConsumer undecided) {
    this.crowds = new Crowds(statuses);
    this.shed = new Unchecked(StatusType.SKIPPED, statuses);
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
    Scene scene = checks.scene();
    String site = header.site();
    Bounds bounds = header.bounds();
    neighbours.clear();
    gather.aim(bounds, header.start(), header.lastMoment());
    gather(site, recent.ordinary);
    boolean crowded =
        (neighbours.size() > scene.maxCrowd() || !recent.crowded.isEmpty())
            && crowds.surround(sweeps.unpack(packed, 0), recent, scene);
    if (crowded) {

      neighbours.removeIf(other -> crowds.haveFormedAround(other, recent, scene));
      recent.crowded.add(header, packed);
    } else {
      gather(site, recent.crowded);
      recent.ordinary.add(header, packed);
    }
    if (header.start() <= recent.shedTo()) {
      shed.report(sweeps.unpack(packed, 0), scene, () -> SHORT_OF_MEMORY);
    }
    Grid grid = checks.grid();
    if (!neighbours.isEmpty()) {
      neighbours.removeIf(other -> grid.owner(site, bounds, other.bounds()) != cell);
    }
    if (grid.owner(site, bounds, bounds) == cell) {
      checks.obstacles().forEachNear(header, addNeighbour);
    }
    if (!crowded && neighbours.size() > scene.maxCrowd() / 4) {
      waiting.add(
          new Waiting(sweeps.unpack(packed, 0), new ArrayList<>(neighbours), checks.pairCheck()));
      waitingPairs += neighbours.size();
      if (waitingPairs > MOST_WAITING_PAIRS) {
        flush();
      }
    } else if (!neighbours.isEmpty()) {
      check(sweeps.unpack(packed, 0), neighbours, checks.pairCheck());
    }
  }

  /** Whether some checks wait for {@link #flush}. */
  public boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  /**
   * Makes the checks that wait, but for those within a crowd that has formed since. The first
   * bodies of a crowd would otherwise raise tens of thousands of events, ahead of everybody else's.
   */
  public void flush() {
    for (Waiting each : waiting) {
      if (crowds.wereReportedAround(each.sweep())) {
        each.neighbours().removeIf(crowds::wereReportedAround);
      }
      check(each.sweep(), each.neighbours(), each.pairCheck());
    }
    waiting.clear();
    waitingPairs = 0;
  }

  /** Adds to the neighbours each stored sweep that meets this one in place and time. */
  private void gather(String site, SweepStore store) {
    store.anyMeeting(gather);
    if (!neighbours.isEmpty()) {
      neighbours.removeIf(other -> !other.site().equals(site));
    }
  }

  private void check(Sweep sweep, List<Sweep> others, PairCheck pairCheck) {
    long undecidedBefore = pairCheck.undecided();
    for (Sweep other : others) {
      // A sweep that leaps can meet its own echo, which is no pair.
      if (!other.body().equals(sweep.body())) {
        candidates.accept(1);
        pairCheck.check(sweep.site(), sweep, other, spans);
      }
    }
    undecided.accept(pairCheck.undecided() - undecidedBefore);
  }
}
