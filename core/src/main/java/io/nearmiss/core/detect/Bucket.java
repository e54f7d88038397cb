package io.nearmiss.core.detect;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.space.SpatialHash;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.SweepHeader;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The sweeps of one cell, of like duration, that start in one slot of time.
 *
 * <p>They stay packed, end to end in one array. Half a million of them as objects would cost the
 * collector a long pause, and few are ever looked at again.
 */
final class Bucket {
  /** Numbers per sweep in {@link #entries}: its start, its last moment, where its bytes begin. */
  private static final int STRIDE = 3;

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
    this.slot = slot;
    this.hash = hash;
    this.entries = new long[STRIDE * room];
    this.packed = new byte[bytesEach * room];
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

  long slot() {
    return slot;
  }

  long lastMoment() {
    return lastMoment;
  }

  int size() {
    return size;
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
    System.arraycopy(packedSweep, 0, packed, bytes, packedSweep.length);
    bytes += packedSweep.length;
    hash.add(sweep.bounds());
    lastMoment = Math.max(lastMoment, sweep.lastMoment());
  }

  void forEachMeeting(SweepHeader sweep, Packer<Sweep> packer, Consumer<Sweep> found) {
    if (lastMoment < sweep.start()) {
      return;
    }
    hash.forEachMeeting(
        sweep.bounds(),
        index -> {
          int at = STRIDE * index;
          if (entries[at] <= sweep.lastMoment() && sweep.start() <= entries[at + 1]) {
            Sweep other = packer.unpack(packed, (int) entries[at + 2]);
            if (other.bounds().meets(sweep.bounds())) {
              found.accept(other);
            }
          }
        });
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
