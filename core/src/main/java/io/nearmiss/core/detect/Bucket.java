package io.nearmiss.core.detect;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.StripIndex;
import io.nearmiss.core.track.SweepHeader;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The sweeps of one cell, of like duration, that start in one slot of time.
 *
 * <p>They stay packed, each after its length, in one array that a checkpoint writes as it is. Half
 * a million of them as objects would cost the collector a long pause, and few are ever looked at
 * again.
 */
final class Bucket {
  /** About what a sweep takes beside its bytes, in the entries and the index. */
  static final int OVERHEAD = 64;

  /** Numbers per sweep in {@link #entries}: its start, last moment, first byte and heights. */
  private static final int STRIDE = 4;

  private static final int FIRST_ROOM = 2;

  /** After this many searches elsewhere, a bucket's index has probably left the cache. */
  private static final int COLD = 2_000;

  private final long slot;
  private final StripIndex places;
  private long[] entries;
  private byte[] packed;
  private int size;
  private int bytes;
  private long lastMoment = Long.MIN_VALUE;
  private long searchedAt;

  @SuppressWarnings("UnusedVariable") // Writing it keeps the compiler from dropping the reads.
  private long prefetched;

  /** Whether a checkpoint may be reading it, so that it must be copied before it changes. */
  private boolean frozen;

  Bucket(long slot, int bytesEach) {
    this(slot, new StripIndex(FIRST_ROOM), FIRST_ROOM, bytesEach);
  }

  private Bucket(long slot, StripIndex places, int room, int bytesEach) {
    this(slot, places, new long[STRIDE * room], new byte[bytesEach * room]);
  }

  private Bucket(long slot, StripIndex places, long[] entries, byte[] packed) {
    this.slot = slot;
    this.places = places;
    this.entries = entries;
    this.packed = packed;
  }

  private Bucket(Bucket original) {
    slot = original.slot;
    places = new StripIndex(original.places);
    entries = original.entries.clone();
    packed = original.packed.clone();
    size = original.size;
    bytes = original.bytes;
    lastMoment = original.lastMoment;
  }

  /** An empty bucket for another slot, which is expected to fill as this one did. */
  Bucket successor(long nextSlot) {
    int room = size + size / 16 + 2;
    return new Bucket(nextSlot, places.successor(room), room, bytes / size + 1);
  }

  /** This bucket's arrays, emptied, for another slot. It must not be frozen, or be used again. */
  Bucket recycled(long nextSlot) {
    places.clear();
    return new Bucket(nextSlot, places, entries, packed);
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
    int first = bytes + Integer.BYTES;
    if (first + packedSweep.length > packed.length) {
      packed = Arrays.copyOf(packed, first + first / 2 + 2 * packedSweep.length);
    }
    int at = STRIDE * size++;
    entries[at] = sweep.start();
    entries[at + 1] = sweep.lastMoment();
    entries[at + 2] = first;
    entries[at + 3] = heights(sweep.bounds());
    ByteBuffer.wrap(packed).putInt(bytes, packedSweep.length);
    System.arraycopy(packedSweep, 0, packed, first, packedSweep.length);
    bytes = first + packedSweep.length;
    places.add(sweep.bounds());
    lastMoment = Math.max(lastMoment, sweep.lastMoment());
  }

  boolean anyMeeting(Search search) {
    if (lastMoment < search.from) {
      return false;
    }
    if (search.number - searchedAt > COLD) {
      prefetched = places.prefetch();
    }
    searchedAt = search.number;
    search.bucket = this;
    return places.anyMeeting(search.bounds, search);
  }

  /** Whether a sweep that meets the search as seen from above passes the rest of it. */
  boolean passes(int index, Search search) {
    int at = STRIDE * index;
    return entries[at] <= search.to
        && search.from <= entries[at + 1]
        && Float.intBitsToFloat((int) (entries[at + 3] >> 32)) <= search.bounds.maxZ()
        && Float.intBitsToFloat((int) entries[at + 3]) >= search.bounds.minZ()
        && search.test.passes(packed, (int) entries[at + 2]);
  }

  /** The least and the greatest z in one number. Stored bounds are floats, so nothing is lost. */
  private static long heights(Bounds bounds) {
    return ((long) Float.floatToRawIntBits((float) bounds.minZ()) << 32)
        | Integer.toUnsignedLong(Float.floatToRawIntBits((float) bounds.maxZ()));
  }

  /** Writes each sweep's length and bytes. */
  void writeTo(DataOutput out) throws IOException {
    out.write(packed, 0, bytes);
  }
}
