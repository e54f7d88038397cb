package io.nearmiss.core.detect;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.track.SweepHeader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * Packed sweeps, searched by place and time.
 *
 * <p>They are sorted into levels by duration, and each level into buckets by start, with buckets
 * about as long as their sweeps. A search therefore looks at each neighbour two or three times,
 * whether that reports at 200 Hz or twice a minute.
 */
final class SweepStore {
  /** Buckets are at least 2 to this power microseconds long: about 4 ms. */
  private static final int SHORTEST_LEVEL = 12;

  private DurationLevel[] levels = {};
  private long firstOver = Long.MAX_VALUE;

  private long memory;

  void add(SweepHeader sweep, byte[] packed) {
    memory += packed.length + Bucket.OVERHEAD;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(sweep.lastMoment() - sweep.start());
    level(Math.max(SHORTEST_LEVEL, bits)).add(sweep, packed);
    firstOver = Math.min(firstOver, sweep.lastMoment());
  }

  /** Tests each sweep that a search finds, until one passes. Returns whether one did. */
  boolean anyMeeting(Search search) {
    for (DurationLevel level : levels) {
      if (level.anyMeeting(search)) {
        return true;
      }
    }
    return false;
  }

  long memory() {
    return memory;
  }

  /** Drops buckets whose sweeps are all over before the given time. */
  void forgetBefore(long time) {
    Arrays.stream(levels).forEach(level -> level.forgetBefore(time));
    levels = Arrays.stream(levels).filter(level -> !level.isEmpty()).toArray(DurationLevel[]::new);
    memory = Arrays.stream(levels).mapToLong(DurationLevel::memory).sum();
    firstOver =
        Arrays.stream(levels).mapToLong(DurationLevel::firstOver).min().orElse(Long.MAX_VALUE);
  }

  /**
   * A moment after which {@link #forgetBefore} is worth calling. Each call moves it past its time.
   */
  long firstOver() {
    return firstOver;
  }

  boolean isEmpty() {
    return levels.length == 0;
  }

  SweepStore copy() {
    SweepStore copy = new SweepStore();
    copy.levels = Arrays.stream(levels).map(DurationLevel::copy).toArray(DurationLevel[]::new);
    copy.firstOver = firstOver;
    copy.memory = memory;
    return copy;
  }

  /** Writes each sweep's length and bytes, then a length of -1 to end the list. */
  void writeTo(DataOutput out) throws IOException {
    for (DurationLevel level : levels) {
      level.writeTo(out);
    }
    Fields.writeBytes(out, null);
  }

  static SweepStore readFrom(DataInput in) throws IOException {
    SweepStore store = new SweepStore();
    Packer<SweepHeader> packer = SweepHeader.packer();
    for (byte[] packed = Fields.readBytes(in); packed != null; packed = Fields.readBytes(in)) {
      store.add(packer.unpack(packed, 0), packed);
    }
    return store;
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
