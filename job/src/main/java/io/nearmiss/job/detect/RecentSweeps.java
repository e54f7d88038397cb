package io.nearmiss.job.detect;

import io.nearmiss.job.track.Sweep;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The sweeps of one cell that a later arrival could still meet.
 *
 * <p>They are shelved by duration, and on each shelf bucketed by start, with buckets about as long
 * as their sweeps. A search therefore looks at each neighbour two or three times, whether that
 * reports at 200 Hz or twice a minute.
 */
public final class RecentSweeps {
  /** Buckets are at least 2 to this power microseconds long: about 4 ms. */
  private static final int SHORTEST_SHELF = 12;

  private static final class Shelf {
    /** Buckets are 2 to this power microseconds long, and no sweep here is longer. */
    final int power;

    /** In order of time. */
    final List<Bucket> buckets = new ArrayList<>();

    Shelf(int power) {
      this.power = power;
    }

    /** The place of the first bucket whose slot is not before the given one. */
    int placeOf(long slot) {
      int high = buckets.size();
      // Nearly every search is for the newest few, and only stragglers need the bisection.
      int low = high > 4 && buckets.get(high - 4).slot() < slot ? high - 3 : 0;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (buckets.get(middle).slot() < slot) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }

  private final List<Shelf> shelves = new ArrayList<>(2);

  void add(Sweep sweep) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(sweep.end() - sweep.start());
    Shelf shelf = shelf(Math.max(SHORTEST_SHELF, bits));
    long slot = sweep.start() >> shelf.power;
    int place = shelf.placeOf(slot);
    if (place == shelf.buckets.size() || shelf.buckets.get(place).slot() != slot) {
      int expected = place == 0 ? 0 : shelf.buckets.get(place - 1).size();
      shelf.buckets.add(place, new Bucket(slot, expected));
    }
    shelf.buckets.get(place).add(sweep);
  }

  /** Gives each stored sweep that shares a moment with this one and whose bounds meet its own. */
  void forEachMeeting(Sweep sweep, Consumer<Sweep> found) {
    for (int i = 0; i < shelves.size(); i++) {
      Shelf shelf = shelves.get(i);
      long lastSlot = sweep.lastMoment() >> shelf.power;
      int place = shelf.placeOf((sweep.start() >> shelf.power) - 1);
      while (place < shelf.buckets.size() && shelf.buckets.get(place).slot() <= lastSlot) {
        shelf.buckets.get(place++).forEachMeeting(sweep, found);
      }
    }
  }

  /** Drops buckets whose sweeps are all over before the given time. */
  public void forgetBefore(long time) {
    for (Shelf shelf : shelves) {
      shelf.buckets.removeIf(bucket -> bucket.lastMoment() < time);
    }
    shelves.removeIf(shelf -> shelf.buckets.isEmpty());
  }

  /** The first time at which {@link #forgetBefore} is sure to drop something. */
  public long firstForgettable() {
    long first = Long.MAX_VALUE;
    for (Shelf shelf : shelves) {
      first = Math.min(first, shelf.buckets.get(0).lastMoment() + 1);
    }
    return first;
  }

  public boolean isEmpty() {
    return shelves.isEmpty();
  }

  /** A copy that shares only what never changes. */
  public RecentSweeps copy() {
    RecentSweeps copy = new RecentSweeps();
    for (Shelf shelf : shelves) {
      List<Bucket> buckets = copy.shelf(shelf.power).buckets;
      shelf.buckets.forEach(bucket -> buckets.add(bucket.copy()));
    }
    return copy;
  }

  public void writeTo(DataOutput out) throws IOException {
    for (Shelf shelf : shelves) {
      for (Bucket bucket : shelf.buckets) {
        for (int i = 0; i < bucket.size(); i++) {
          out.writeBoolean(true);
          bucket.get(i).writeTo(out);
        }
      }
    }
    out.writeBoolean(false);
  }

  public static RecentSweeps readFrom(DataInput in) throws IOException {
    RecentSweeps recent = new RecentSweeps();
    while (in.readBoolean()) {
      recent.add(Sweep.readFrom(in));
    }
    return recent;
  }

  private Shelf shelf(int power) {
    for (int i = 0; i < shelves.size(); i++) {
      if (shelves.get(i).power == power) {
        return shelves.get(i);
      }
    }
    Shelf shelf = new Shelf(power);
    shelves.add(shelf);
    return shelf;
  }
}
