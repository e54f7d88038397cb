package io.nearmiss.job.flow;

import io.nearmiss.job.detect.PairFinder;
import io.nearmiss.job.detect.RecentSweeps;
import io.nearmiss.job.detect.Span;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.track.Tracker;
import org.apache.flink.metrics.Counter;

/**
 * Keyed by cell: runs the {@link PairFinder}, and forgets sweeps that nothing can meet any more.
 */
@SuppressWarnings("NullAway.Init") // Stage.open calls start.
final class DetectPairs extends Stage<Long, CellSweep, RecentSweeps, Span> {
  private static final long serialVersionUID = 1;

  /** A cell is tidied no more often than this many microseconds. */
  private static final long TIDY_EVERY = 500_000;

  private transient PairFinder finder;
  private transient long delay;
  private transient Counter candidates;
  private transient Counter undecided;

  DetectPairs(FlowSettings settings) {
    super(settings, Format.CELL);
  }

  @Override
  void start(Eras eras, Meters meters) {
    finder = new PairFinder(eras, this::emit);
    delay = Tracker.longestDelay(eras.current().scene());
    candidates = meters.counter(Tally.CANDIDATE_PAIRS);
    undecided = meters.counter(Tally.UNDECIDED);
  }

  @Override
  RecentSweeps newState(CellSweep first) {
    return new RecentSweeps();
  }

  @Override
  void accept(RecentSweeps recent, CellSweep arrival) {
    finder.accept(arrival.cell(), arrival.packed(), recent);
    Meters.follow(candidates, finder.candidates());
    Meters.follow(undecided, finder.undecided());
  }

  @Override
  void wake(RecentSweeps recent) {
    recent.forgetBefore(floor() - delay);
  }

  @Override
  long nextDue(RecentSweeps recent) {
    return recent.isEmpty() ? NEVER : recent.firstOver() + delay + TIDY_EVERY;
  }
}
