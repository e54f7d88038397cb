package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.space.Bounds;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The counts of a {@link PresenceInterval} that is still going on. */
final class PresenceCounts {
  private long start;
  private long poses;
  private long repeats;
  private long outliers;
  private long heldGaps;
  private long held;

  private @Nullable Bounds visited;

  void countPose(Fix fix) {
    if (poses++ == 0) {
      start = fix.time();
    }
    Bounds here = placeOf(fix);
    if (visited == null || !visited.meets(here)) {
      // The slack spares a new box for every step of a body that is on its way.
      Bounds around = here.padded(1, 0).coarse();
      visited = visited == null ? around : visited.union(around);
    }
  }

  private static Bounds placeOf(Fix fix) {
    return Bounds.ofPoint(fix.pose().x(), fix.pose().y(), fix.pose().z());
  }

  double prefetch() {
    return visited == null ? 0 : visited.minX() + visited.maxZ();
  }

  void countRepeat() {
    repeats++;
  }

  void countOutlier() {
    outliers++;
  }

  /** Counts for a body that is found. Its first poses may have been repeated while held back. */
  PresenceCounts afresh() {
    PresenceCounts fresh = new PresenceCounts();
    fresh.repeats = poses == 0 ? repeats : 0;
    return fresh;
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
        outliers,
        heldGaps,
        held,
        visited == null ? placeOf(last) : visited);
  }

  void writeTo(DataOutput out) throws IOException {
    for (long number : new long[] {start, poses, repeats, heldGaps, held}) {
      out.writeLong(number);
    }
    Fields.writeOptional(out, visited, Bounds::writeTo);
    out.writeLong(outliers);
  }

  static PresenceCounts readFrom(DataInput in, int version) throws IOException {
    PresenceCounts counts = new PresenceCounts();
    counts.start = in.readLong();
    counts.poses = in.readLong();
    counts.repeats = in.readLong();
    counts.heldGaps = in.readLong();
    counts.held = in.readLong();
    counts.visited = version >= 2 ? Fields.readOptional(in, Bounds::readFrom) : null;
    counts.outliers = version >= 2 ? in.readLong() : 0;
    return counts;
  }
}
