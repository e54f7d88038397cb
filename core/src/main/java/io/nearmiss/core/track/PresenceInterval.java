package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.space.Bounds;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * An unbroken time in which a body was present with one site, model and group. What lies between a
 * body's presence intervals went unwatched.
 *
 * @param model the model's index
 * @param lastPose the time of its last pose; the rest, up to {@code end}, is that pose's hold
 * @param outliers those of its poses that were passed over, as outliers or as stale
 * @param heldGaps intervals over {@code max_gap} that a hold bridged
 * @param held microseconds in holds that lasted until the next pose
 * @param visited a box around its positions
 */
public record PresenceInterval(
    String body,
    String site,
    int model,
    String group,
    long start,
    long lastPose,
    long end,
    long poses,
    long repeats,
    long outliers,
    long heldGaps,
    long held,
    Bounds visited) {

  public void writeTo(DataOutput out) throws IOException {
    Fields.writeName(out, body);
    Fields.writeName(out, site);
    out.writeInt(model);
    Fields.writeName(out, group);
    for (long number :
        new long[] {start, lastPose, end, poses, repeats, outliers, heldGaps, held}) {
      out.writeLong(number);
    }
    visited.writeTo(out);
  }

  public static PresenceInterval readFrom(DataInput in) throws IOException {
    return new PresenceInterval(
        Fields.readName(in),
        Fields.readName(in),
        in.readInt(),
        Fields.readName(in),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        Bounds.readFrom(in));
  }
}
