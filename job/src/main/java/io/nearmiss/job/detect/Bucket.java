package io.nearmiss.job.detect;

import io.nearmiss.job.space.Bounds;
import io.nearmiss.job.space.Footprints;
import io.nearmiss.job.track.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The sweeps of one cell, of like duration, that start in one slot of time. */
final class Bucket {
  private final long slot;
  private final List<Sweep> sweeps;
  private final Footprints footprints;
  private long lastMoment = Long.MIN_VALUE;

  Bucket(long slot, int expected) {
    int room = expected + expected / 8 + 2;
    this.slot = slot;
    this.sweeps = new ArrayList<>(room);
    this.footprints = new Footprints(room);
  }

  long slot() {
    return slot;
  }

  long lastMoment() {
    return lastMoment;
  }

  int size() {
    return sweeps.size();
  }

  Sweep get(int index) {
    return sweeps.get(index);
  }

  void add(Sweep sweep) {
    sweeps.add(sweep);
    footprints.add(sweep.bounds());
    lastMoment = Math.max(lastMoment, sweep.lastMoment());
  }

  void forEachMeeting(Sweep sweep, Consumer<Sweep> found) {
    if (lastMoment < sweep.start()) {
      return;
    }
    Bounds bounds = sweep.bounds();
    footprints.forEachMeeting(
        bounds,
        index -> {
          Sweep other = sweeps.get(index);
          if (other.start() <= sweep.lastMoment()
              && sweep.start() <= other.lastMoment()
              && other.bounds().meets(bounds)) {
            found.accept(other);
          }
        });
  }

  Bucket copy() {
    Bucket copy = new Bucket(slot, size());
    sweeps.forEach(copy::add);
    return copy;
  }
}
