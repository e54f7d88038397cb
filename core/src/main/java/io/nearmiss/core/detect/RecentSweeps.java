package io.nearmiss.core.detect;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.SweepHeader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The sweeps of one cell that a later arrival could still meet.
 *
 * <p>They are sorted into levels by duration, and each level into buckets by start, with buckets
 * about as long as their sweeps. A search therefore looks at each neighbour two or three times,
 * whether that reports at 200 Hz or twice a minute.
 */
public final class RecentSweeps {
  /** Buckets are at least 2 to this power microseconds long: about 4 ms. */
  private static final int SHORTEST_LEVEL = 12;

  private DurationLevel[] levels = {};
  private long firstOver = Long.MAX_VALUE;

  void add(SweepHeader sweep, byte[] packed) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(sweep.lastMoment() - sweep.start());
    level(Math.max(SHORTEST_LEVEL, bits)).add(sweep, packed);
    firstOver = Math.min(firstOver, sweep.lastMoment());
  }

  /** Gives each stored sweep that shares a moment with this one and whose bounds meet its own. */
  void forEachMeeting(SweepHeader sweep, Packer<Sweep> packer, Consumer<Sweep> found) {
    for (DurationLevel level : levels) {
      level.forEachMeeting(sweep, packer, found);
    }
  }

  /** Drops buckets whose sweeps are all over before the given time. */
  public void forgetBefore(long time) {
    Arrays.stream(levels).forEach(level -> level.forgetBefore(time));
    levels = Arrays.stream(levels).filter(level -> !level.isEmpty()).toArray(DurationLevel[]::new);
    firstOver =
        Arrays.stream(levels).mapToLong(DurationLevel::firstOver).min().orElse(Long.MAX_VALUE);
  }

  /**
   * A moment after which {@link #forgetBefore} is worth calling. Each call moves it past its time.
   */
  public long firstOver() {
    return firstOver;
  }

  public boolean isEmpty() {
    return levels.length == 0;
  }

  public RecentSweeps copy() {
    RecentSweeps copy = new RecentSweeps();
    copy.levels = Arrays.stream(levels).map(DurationLevel::copy).toArray(DurationLevel[]::new);
    copy.firstOver = firstOver;
    return copy;
  }

  /** Writes each sweep's length and bytes, then a length of -1 to end the list. */
  public void writeTo(DataOutput out) throws IOException {
    for (DurationLevel level : levels) {
      level.writeTo(out);
    }
    Fields.writeBytes(out, null);
  }

  public static RecentSweeps readFrom(DataInput in) throws IOException {
    RecentSweeps recent = new RecentSweeps();
    Packer<SweepHeader> packer = SweepHeader.packer();
    for (byte[] packed = Fields.readBytes(in); packed != null; packed = Fields.readBytes(in)) {
      recent.add(packer.unpack(packed, 0), packed);
    }
    return recent;
  }

  private DurationLevel level(int power) {
    for (DurationLevel level : levels) {
      if (level.power() == power) {
        return level;
      }
    }
    levels = Arrays.copyOf(levels, levels.length + 1);
    levels[levels.length - 1] = new DurationLevel(power);
    return levels[levels.length - 1];
  }
}
