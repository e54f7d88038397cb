package io.nearmiss.core.track;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The counts of a {@link PresenceInterval} that is still going on. */
final class PresenceCounts {
  private long start;
  private long poses;
  private long repeats;
  private long heldGaps;
  private long held;

  void countPose(long time) {
    if (poses++ == 0) {
      start = time;
    }
  }

  void countRepeat() {
    repeats++;
  }

  void countHold(long duration, boolean overMaxGap) {
    heldGaps += overMaxGap ? 1 : 0;
    held += duration;
  }

  PresenceInterval toInterval(String body, Fix last, long end) {
    return new PresenceInterval(
        body,
        last.site(),
        last.model(),
        last.group(),
        start,
        last.time(),
        end,
        poses,
        repeats,
        heldGaps,
        held);
  }

  void writeTo(DataOutput out) throws IOException {
    for (long number : new long[] {start, poses, repeats, heldGaps, held}) {
      out.writeLong(number);
    }
  }

  static PresenceCounts readFrom(DataInput in) throws IOException {
    PresenceCounts counts = new PresenceCounts();
    counts.start = in.readLong();
    counts.poses = in.readLong();
    counts.repeats = in.readLong();
    counts.heldGaps = in.readLong();
    counts.held = in.readLong();
    return counts;
  }
}
