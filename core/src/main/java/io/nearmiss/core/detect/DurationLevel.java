package io.nearmiss.core.detect;

import io.nearmiss.core.track.SweepHeader;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** One cell's sweeps of like duration, in buckets by their start. */
final class DurationLevel {
  private static final int LOOK_BACK = 12;

  /** Buckets are 2 to this power microseconds long, and no sweep here is longer. */
  private final int power;

  /** In order of time. */
  private Bucket[] buckets = {};

  /** The buckets' slots, so that a search need not visit them. */
  private long[] slots = {};

  /** Buckets that were dropped. New arrays would cost the collector far more. */
  private final Deque<Bucket> spare = new ArrayDeque<>(0);

  DurationLevel(int power) {
    this.power = power;
  }

  int power() {
    return power;
  }

  boolean isEmpty() {
    return buckets.length == 0;
  }

  /** The last moment of the oldest bucket. */
  long firstOver() {
    return buckets[0].lastMoment();
  }

  void add(SweepHeader sweep, byte[] packed) {
    long slot = sweep.start() >> power;
    int place = placeOf(slot);
    if (place == slots.length || slots[place] != slot) {
      insert(place, newBucket(slot, place, Integer.BYTES + packed.length));
    }
    Bucket bucket = buckets[place];
    if (bucket.isFrozen()) {
      bucket = bucket.thawed();
      buckets[place] = bucket;
    }
    bucket.add(sweep, packed);
  }

  /** Searches the newest first, since a moment is most often held by the sweeps just before it. */
  boolean anyMeeting(Search search) {
    long firstSlot = (search.from >> power) - 1;
    for (int place = placeOf((search.to >> power) + 1) - 1;
        place >= 0 && slots[place] >= firstSlot;
        place--) {
      if (buckets[place].anyMeeting(search)) {
        return true;
      }
    }
    return false;
  }

  long memory() {
    return Arrays.stream(buckets).mapToLong(Bucket::memory).sum();
  }

  void forgetBefore(long time) {
    for (Bucket bucket : buckets) {
      if (bucket.lastMoment() < time && bucket.isWorthRecycling() && spare.size() < LOOK_BACK) {
        spare.add(bucket);
      }
    }
    buckets =
        Arrays.stream(buckets).filter(each -> each.lastMoment() >= time).toArray(Bucket[]::new);
    slots = Arrays.stream(buckets).mapToLong(Bucket::slot).toArray();
  }

  /** A copy that shares the buckets until one of the two changes them. */
  DurationLevel copy() {
    DurationLevel copy = new DurationLevel(power);
    copy.buckets = buckets.clone();
    copy.slots = slots.clone();
    Arrays.stream(buckets).forEach(Bucket::freeze);
    return copy;
  }

  void writeTo(DataOutput out) throws IOException {
    for (Bucket bucket : buckets) {
      bucket.writeTo(out);
    }
  }

  /** The place of the first bucket whose slot is not before the given one. */
  private int placeOf(long slot) {
    // Nearly every search is for the newest few, and only stragglers need the whole bisection.
    int from = slots.length > 4 && slots[slots.length - 4] < slot ? slots.length - 3 : 0;
    int place = Arrays.binarySearch(slots, from, slots.length, slot);
    return place >= 0 ? place : -place - 1;
  }

  private Bucket newBucket(long slot, int place, int bytesEach) {
    if (!spare.isEmpty()) {
      return spare.remove().recycled(slot);
    }
    return place == 0 ? new Bucket(slot, bytesEach) : fullestBefore(place).successor(slot);
  }

  /** Where partitions are read unevenly, the newest buckets are still filling. */
  private Bucket fullestBefore(int place) {
    Bucket fullest = buckets[place - 1];
    for (int i = Math.max(0, place - LOOK_BACK); i < place; i++) {
      fullest = buckets[i].size() > fullest.size() ? buckets[i] : fullest;
    }
    return fullest;
  }

  private void insert(int place, Bucket bucket) {
    int after = buckets.length - place;
    buckets = Arrays.copyOf(buckets, buckets.length + 1);
    slots = Arrays.copyOf(slots, slots.length + 1);
    System.arraycopy(buckets, place, buckets, place + 1, after);
    System.arraycopy(slots, place, slots, place + 1, after);
    buckets[place] = bucket;
    slots[place] = bucket.slot();
  }
}
