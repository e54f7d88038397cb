package io.nearmiss.job.detect;

import io.nearmiss.job.binary.Fields;
import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.track.Outline;
import io.nearmiss.job.track.Sweep;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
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

  private Shelf[] shelves = {};
  private long firstOver = Long.MAX_VALUE;

  void add(Outline sweep, byte[] packed) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(sweep.lastMoment() - sweep.start());
    shelf(Math.max(SHORTEST_SHELF, bits)).add(sweep, packed);
    firstOver = Math.min(firstOver, sweep.lastMoment());
  }

  /** Gives each stored sweep that shares a moment with this one and whose bounds meet its own. */
  void forEachMeeting(Outline sweep, Packer<Sweep> packer, Consumer<Sweep> found) {
    for (Shelf shelf : shelves) {
      shelf.forEachMeeting(sweep, packer, found);
    }
  }

  /** Drops buckets whose sweeps are all over before the given time. */
  public void forgetBefore(long time) {
    Arrays.stream(shelves).forEach(shelf -> shelf.forgetBefore(time));
    shelves = Arrays.stream(shelves).filter(shelf -> !shelf.isEmpty()).toArray(Shelf[]::new);
    firstOver = Arrays.stream(shelves).mapToLong(Shelf::firstOver).min().orElse(Long.MAX_VALUE);
  }

  /**
   * A moment after which {@link #forgetBefore} is worth calling. Each call moves it past its time.
   */
  public long firstOver() {
    return firstOver;
  }

  public boolean isEmpty() {
    return shelves.length == 0;
  }

  public RecentSweeps copy() {
    RecentSweeps copy = new RecentSweeps();
    copy.shelves = Arrays.stream(shelves).map(Shelf::copy).toArray(Shelf[]::new);
    copy.firstOver = firstOver;
    return copy;
  }

  /** Writes the sweeps as {@link Fields#writeBytes} would, and then none to end them. */
  public void writeTo(DataOutput out) throws IOException {
    for (Shelf shelf : shelves) {
      shelf.writeTo(out);
    }
    Fields.writeBytes(out, null);
  }

  public static RecentSweeps readFrom(DataInput in) throws IOException {
    RecentSweeps recent = new RecentSweeps();
    Packer<Outline> packer = Outline.packer();
    for (byte[] packed = Fields.readBytes(in); packed != null; packed = Fields.readBytes(in)) {
      recent.add(packer.unpack(packed, 0), packed);
    }
    return recent;
  }

  private Shelf shelf(int power) {
    for (Shelf shelf : shelves) {
      if (shelf.power() == power) {
        return shelf;
      }
    }
    shelves = Arrays.copyOf(shelves, shelves.length + 1);
    shelves[shelves.length - 1] = new Shelf(power);
    return shelves[shelves.length - 1];
  }
}
