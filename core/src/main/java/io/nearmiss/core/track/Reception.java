package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** How a body's records are arriving: how late, and whether they are being rejected. */
final class Reception {
  /** How often a body is sighted, by the arrival of its records. */
  private static final long SIGHTING_PERIOD = 3_000_000;

  private static final long UNSET = Long.MAX_VALUE;

  private long sightedAt = UNSET;
  private long leastDelay = UNSET;

  private int rejectedInARow;
  private long rejectedSince;
  private long lastRejected;
  private String rejection = "";

  /** Notes a record's arrival, and says whether a sighting is due. */
  boolean arrived(long time, long arrival) {
    // Queues and batches only add to a delay, so the least says most about the clock.
    leastDelay = Math.min(leastDelay, arrival - time);
    if (Math.abs(arrival - sightedAt) < SIGHTING_PERIOD) {
      return false;
    }
    sightedAt = arrival;
    return true;
  }

  /** The least delay since the last call. */
  long takeDelay() {
    long delay = leastDelay;
    leastDelay = UNSET;
    return delay;
  }

  void accepted() {
    rejectedInARow = 0;
    rejection = "";
  }

  void rejected(long time, String why) {
    if (rejectedInARow == 0) {
      rejectedSince = time;
      lastRejected = time;
    }
    rejectedInARow = Math.min(rejectedInARow, Integer.MAX_VALUE - 1) + 1;
    lastRejected = Math.max(lastRejected, time);
    rejection = why;
  }

  /** How many records have been rejected since one was accepted. */
  int rejectedInARow() {
    return rejectedInARow;
  }

  long rejectedSince() {
    return rejectedSince;
  }

  long lastRejected() {
    return lastRejected;
  }

  /** Why the last of them was rejected. */
  String rejection() {
    return rejection;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(sightedAt);
    out.writeLong(leastDelay);
    out.writeInt(rejectedInARow);
    if (rejectedInARow > 0) {
      out.writeLong(rejectedSince);
      out.writeLong(lastRejected);
      Fields.writeName(out, rejection);
    }
  }

  static Reception readFrom(DataInput in) throws IOException {
    Reception reception = new Reception();
    reception.sightedAt = in.readLong();
    reception.leastDelay = in.readLong();
    reception.rejectedInARow = in.readInt();
    if (reception.rejectedInARow > 0) {
      reception.rejectedSince = in.readLong();
      reception.lastRejected = in.readLong();
      reception.rejection = Fields.readName(in);
    }
    return reception;
  }
}
