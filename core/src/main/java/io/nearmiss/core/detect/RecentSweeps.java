package io.nearmiss.core.detect;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The sweeps of one cell that a later arrival could still meet. */
public final class RecentSweeps {
  final SweepStore ordinary;

  /** Those in a crowd. They are kept apart, so that others in a crowd need not look at them. */
  final SweepStore crowded;

  /** It only spares counting, and is not saved. */
  Crowds.@Nullable Spot lastCrowd;

  /** Sweeps that held moments up to this one may have been dropped for want of memory. */
  private long shedTo = Long.MIN_VALUE;

  public RecentSweeps() {
    this(new SweepStore(), new SweepStore());
  }

  private RecentSweeps(SweepStore ordinary, SweepStore crowded) {
    this.ordinary = ordinary;
    this.crowded = crowded;
  }

  /** Drops sweeps that are over before the given time, or most of them. */
  public void forgetBefore(long time) {
    ordinary.forgetBefore(time);
    crowded.forgetBefore(time);
  }

  /**
   * A moment after which {@link #forgetBefore} is worth calling. Each call moves it past its time.
   */
  public long firstOver() {
    return Math.min(ordinary.firstOver(), crowded.firstOver());
  }

  /** Drops the oldest sweeps before their time. A late arrival is then told what it may miss. */
  public void shed() {
    shedTo = Math.max(shedTo, firstOver());
    forgetBefore(shedTo + 1);
  }

  public long shedTo() {
    return shedTo;
  }

  /** About how many bytes it takes. */
  public long memory() {
    return ordinary.memory() + crowded.memory();
  }

  public boolean isEmpty() {
    return ordinary.isEmpty() && crowded.isEmpty();
  }

  public RecentSweeps copy() {
    RecentSweeps copy = new RecentSweeps(ordinary.copy(), crowded.copy());
    copy.shedTo = shedTo;
    return copy;
  }

  public void writeTo(DataOutput out) throws IOException {
    ordinary.writeTo(out);
    crowded.writeTo(out);
    out.writeLong(shedTo);
  }

  public static RecentSweeps readFrom(DataInput in, int version) throws IOException {
    if (version == 1) {
      return new RecentSweeps(SweepStore.readFrom(in), new SweepStore());
    }
    RecentSweeps recent = new RecentSweeps(SweepStore.readFrom(in), SweepStore.readFrom(in));
    recent.shedTo = in.readLong();
    return recent;
  }
}
