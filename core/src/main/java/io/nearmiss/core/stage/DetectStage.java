package io.nearmiss.core.stage;

import io.nearmiss.core.detect.PairFinder;
import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.track.Tracker;

/**
 * Keyed by cell: runs the {@link PairFinder}, and forgets sweeps that nothing can meet any more.
 */
public final class DetectStage extends Stage<CellSweep, RecentSweeps, Span> {
  /** Old sweeps are dropped from a cell no more often than this. */
  private static final long FORGET_EVERY = 500_000;

  private final PairFinder finder;
  private final long delay;

  public DetectStage(StageContext<RecentSweeps, Span> context) {
    super(context);
    Metrics metrics = context.metrics();
    finder =
        new PairFinder(
            eras,
            output::emit,
            metrics.counter(Tally.CANDIDATE_PAIRS),
            metrics.counter(Tally.UNDECIDED));
    delay = Tracker.longestDelay(eras.current().scene());
  }

  @Override
  RecentSweeps newState(CellSweep first) {
    return new RecentSweeps();
  }

  @Override
  void accept(RecentSweeps recent, CellSweep arrival) {
    finder.accept(arrival.cell(), arrival.packed(), recent);
  }

  @Override
  void advance(RecentSweeps recent) {
    recent.forgetBefore(watermark() - delay);
  }

  @Override
  long nextDue(RecentSweeps recent) {
    return recent.isEmpty() ? NEVER : recent.firstOver() + delay + FORGET_EVERY;
  }
}
