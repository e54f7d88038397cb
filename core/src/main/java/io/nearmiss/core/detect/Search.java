package io.nearmiss.core.detect;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.space.Bounds;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for stored sweeps that meet some bounds at some time. One per thread, used again and again.
 */
final class Search implements IntPredicate {
  /** A test of a sweep that is still packed. */
  interface SweepTest {
    boolean passes(byte[] bytes, int offset);
  }

  final SweepTest test;
  Bounds bounds = Bounds.ofPoint(0, 0, 0);
  long from;
  long to;

  /** How many searches there have been, by which a bucket tells how long it has lain unused. */
  long number;

  @Nullable Bucket bucket;

  Search(SweepTest test) {
    this.test = test;
  }

  /** Aims at the sweeps that hold a moment from one time to another. */
  Search aim(Bounds newBounds, long newFrom, long newTo) {
    bounds = newBounds;
    from = newFrom;
    to = newTo;
    number++;
    return this;
  }

  @Override
  public boolean test(int index) {
    return requireNonNull(bucket).passes(index, this);
  }
}
