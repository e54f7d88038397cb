package io.nearmiss.core.detect;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.SpatialHash;
import io.nearmiss.core.track.SweepHeader;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * The sweeps of one cell, of like duration, that start in one slot of time.
 *
 * <p>They stay packed, end to end in one array. Half a million of them as objects would cost the
 * collector a long pause, and few are ever looked at again.
 */
final class Bucket {
  /** A test of a sweep that is still packed. */
  interface SweepTest {
    boolean passes(byte[] bytes, int offset);
  }

  /** About what a sweep takes beside its bytes, in the entries and the hash. */
  static final int OVERHEAD = 64;

  /** Numbers per sweep in {@link #entries}: its start, last moment, first byte and heights. */
  private static final int STRIDE = 4;

  private static final int FIRST_ROOM = 2;

  private final long slot;
  private final SpatialHash hash;
  private long[] entries;
  private byte[] packed;
  private int size;
  private int bytes;
  private long lastMoment = Long.MIN_VALUE;

  /** Whether a checkpoint may be reading it, so that it must be copied before it changes. */
  private boolean frozen;

  Bucket(long slot, int bytesEach) {
    this(slot, new SpatialHash(FIRST_ROOM), FIRST_ROOM, bytesEach);
  }

  private Bucket(long slot, SpatialHash hash, int room, int bytesEach) {
    this(slot, hash, new long[STRIDE * room], new byte[bytesEach * room]);
  }

  private Bucket(long slot, SpatialHash hash, long[] entries, byte[] packed) {
    this.slot = slot;
    this.hash = hash;
    this.entries = entries;
    this.packed = packed;
  }

  private Bucket(Bucket original) {
    slot = original.slot;
    hash = new SpatialHash(original.hash);
    entries = original.entries.clone();
    packed = original.packed.clone();
    size = original.size;
    bytes = original.bytes;
    lastMoment = original.lastMoment;
  }

  /** An empty bucket for another slot, which is expected to fill as this one did. */
  Bucket successor(long nextSlot) {
    int room = size + size / 16 + 2;
    return new Bucket(nextSlot, hash.successor(room), room, bytes / size + 1);
  }

  /** This bucket's arrays, emptied, for another slot. It must not be frozen, or be used again. */
  Bucket recycled(long nextSlot) {
    hash.clear();
    return new Bucket(nextSlot, hash, entries, packed);
  }

  long slot() {
    return slot;
  }

  long lastMoment() {
    return lastMoment;
  }

  int size() {
    return size;
  }

  long memory() {
    return bytes + (long) OVERHEAD * size;
  }

  /** Whether its arrays are its own, and no larger than its like will need. */
  boolean isWorthRecycling() {
    return !frozen && packed.length <= 2 * bytes;
  }

  void freeze() {
    frozen = true;
  }

  boolean isFrozen() {
    return frozen;
  }

  Bucket thawed() {
    return new Bucket(this);
  }

  void add(SweepHeader sweep, byte[] packedSweep) {
    if (STRIDE * size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
    }
    if (bytes + packedSweep.length > packed.length) {
      packed = Arrays.copyOf(packed, bytes + bytes / 2 + 2 * packedSweep.length);
    }
    int at = STRIDE * size++;
    entries[at] = sweep.start();
    entries[at + 1] = sweep.lastMoment();
    entries[at + 2] = bytes;
    entries[at + 3] = heights(sweep.bounds());
    System.arraycopy(packedSweep, 0, packed, bytes, packedSweep.length);
    bytes += packedSweep.length;
    hash.add(sweep.bounds());
    lastMoment = Math.max(lastMoment, sweep.lastMoment());
  }

  boolean anyMeeting(Bounds bounds, long from, long to, SweepTest test) {
    return lastMoment >= from
        && hash.anyMeeting(
            bounds,
            index -> {
              int at = STRIDE * index;
              return entries[at] <= to
                  && from <= entries[at + 1]
                  && Float.intBitsToFloat((int) (entries[at + 3] >> 32)) <= bounds.maxZ()
                  && Float.intBitsToFloat((int) entries[at + 3]) >= bounds.minZ()
                  && test.passes(packed, (int) entries[at + 2]);
            });
  }

  /** The least and the greatest z in one number. Stored bounds are floats, so nothing is lost. */
  private static long heights(Bounds bounds) {
    return ((long) Float.floatToRawIntBits((float) bounds.minZ()) << 32)
        | Integer.toUnsignedLong(Float.floatToRawIntBits((float) bounds.maxZ()));
  }

  /** Writes each sweep's length and bytes. */
  void writeTo(DataOutput out) throws IOException {
    for (int index = 0; index < size; index++) {
      int from = (int) entries[STRIDE * index + 2];
      int to = index + 1 == size ? bytes : (int) entries[STRIDE * index + STRIDE + 2];
      out.writeInt(to - from);
      out.write(packed, from, to - from);
    }
  }
}
