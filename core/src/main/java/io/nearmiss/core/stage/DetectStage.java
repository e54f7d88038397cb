package io.nearmiss.core.stage;

import io.nearmiss.core.detect.PairFinder;
import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.track.Tracker;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keyed by cell: runs the {@link PairFinder}, and forgets sweeps that nothing can meet any more.
 */
public final class DetectStage extends Stage<CellSweep, RecentSweeps, Span> {
  /** Old sweeps are dropped from a cell no more often than this. */
  private static final long FORGET_EVERY = 500_000;

  private final PairFinder finder;
  private final long delay;

  /** Event time may crawl, or max_gap be hours, so the sweeps are bounded by their size too. */
  private final long mostMemory;

  private long memory;
  private long cells;

  public DetectStage(StageContext<RecentSweeps, Span> context) {
    super(context);
    mostMemory = context.heap() / 3;
    Metrics metrics = context.metrics();
    finder =
        new PairFinder(
            eras,
            output::emit,
            output::status,
            metrics.counter(Tally.CANDIDATE_PAIRS),
            metrics.counter(Tally.UNDECIDED));
    delay = Tracker.longestDelay(eras.current().scene());
  }

  @Override
  long touch(
      List<CellSweep> arrivals, Function<Object, @Nullable StateWithTimer<RecentSweeps>> states) {
    long sum = 0;
    for (int i = 0; i < arrivals.size(); i++) {
      byte[] packed = arrivals.get(i).packed();
      sum += packed[packed.length / 2] + packed[packed.length - 1];
    }
    return sum;
  }

  @Override
  RecentSweeps newState(CellSweep first) {
    return new RecentSweeps();
  }

  @Override
  void accept(RecentSweeps recent, CellSweep arrival) {
    count(recent, -1);
    finder.accept(arrival.cell(), arrival.packed(), recent);
    if (memory + recent.memory() > mostMemory && recent.memory() * cells >= memory) {
      recent.shed();
    }
    count(recent, 1);
  }

  @Override
  public boolean holdsBack() {
    return finder.hasWaiting();
  }

  @Override
  public void flush() {
    finder.flush();
  }

  @Override
  void advance(RecentSweeps recent) {
    count(recent, -1);
    recent.forgetBefore(watermark() - delay);
    count(recent, 1);
  }

  @Override
  void restored(RecentSweeps recent, boolean reconfigured) {
    count(recent, 1);
  }

  private void count(RecentSweeps recent, int sign) {
    memory += sign * recent.memory();
    cells += recent.isEmpty() ? 0 : sign;
  }

  @Override
  long nextDue(RecentSweeps recent) {
    if (!recent.isEmpty()) {
      return recent.firstOver() + delay + FORGET_EVERY;
    }
    // An empty cell must remember that it dropped sweeps, for as long as one could have met them.
    long due = recent.shedTo() + delay + FORGET_EVERY;
    return recent.shedTo() != Long.MIN_VALUE && due > watermark() ? due : NEVER;
  }
}
