package io.nearmiss.job.source;

import static io.nearmiss.job.source.PartitionReport.NEVER;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * How far one partition could have moved the fleet's time, had each record been read as it arrived.
 * {@link FleetClock} gives the producers of a burst their patience by the wall clock, which is no
 * use once the burst is history, as after a crash. This gives it by the broker's timestamps.
 */
final class BurstLimit {
  /** Records that arrive within this fraction of the patience settle together. */
  private static final int STEPS_PER_PATIENCE = 32;

  /** By this time of the broker's, the partition's clock had got this far. */
  private record Step(long appendedAt, long clock) {}

  private final long patience;
  private final Deque<Step> unsettled = new ArrayDeque<>();
  private long stepBegan = NEVER;
  private long lastAppendedAt = NEVER;
  private long settled = NEVER;
  private long limit = NEVER;
  private boolean waived;

  BurstLimit(long patience) {
    this.patience = patience;
  }

  /** Takes a record's broker timestamp, and the partition's clock before that record. */
  void arriving(long appendedAt, long clock) {
    if (appendedAt <= lastAppendedAt) {
      return;
    }
    if (appendedAt > stepBegan + patience / STEPS_PER_PATIENCE) {
      unsettled.add(new Step(lastAppendedAt, clock));
      stepBegan = appendedAt;
    }
    lastAppendedAt = appendedAt;
    while (!unsettled.isEmpty() && unsettled.getFirst().appendedAt() <= appendedAt - patience) {
      long reached = unsettled.removeFirst().clock();
      if (reached > settled) {
        settled = reached;
        limit = Math.min(clock, settled + patience);
      }
    }
    waived &= limit + patience < clock;
  }

  /**
   * Gives up on the rest of this burst if the fleet's time waits for it. Call it when the partition
   * is paused: the burst is then too large to hold in memory, and its end would never be read.
   */
  void waiveIfBinding(long fleetTime) {
    waived |= fleetTime >= limit;
  }

  /** The clock, or less while a burst is being read. */
  long applyTo(long clock) {
    return waived ? clock : limit;
  }
}
