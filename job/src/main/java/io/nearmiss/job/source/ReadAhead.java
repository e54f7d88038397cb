package io.nearmiss.job.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Bounds how many poses one reader sends on ahead of event time, since each stays in the stages'
 * memory until event time has passed it. Flink's alignment bounds seconds, and no one number of
 * seconds suits both ten bodies and ten thousand.
 */
final class ReadAhead {
  static final int POSES_PER_MARK = 1024;
  static final int MOST_MARKS = 128;

  /** In rising order: a partition's clock after each {@link #POSES_PER_MARK} of its poses. */
  private final List<Long> marks = new ArrayList<>();

  private long free = PartitionReport.NEVER;

  void mark(long clock) {
    if (clock > free) {
      int found = Collections.binarySearch(marks, clock);
      marks.add(found < 0 ? -found - 1 : found, clock);
    }
  }

  /** Poses up to this time no longer count. */
  void freeUpTo(long time) {
    free = time;
    marks.removeIf(mark -> mark <= time);
  }

  /** Whether a partition with this clock must wait. Those furthest behind get the room first. */
  boolean isTooFar(long clock) {
    return marks.size() >= MOST_MARKS && clock >= marks.get(MOST_MARKS - 1);
  }
}
