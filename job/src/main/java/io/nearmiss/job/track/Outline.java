package io.nearmiss.job.track;

import io.nearmiss.job.binary.Fields;
import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.space.Bounds;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Where and when a sweep is. It leads the sweep's bytes, and is all that most sweeps, having no
 * neighbour, are ever unpacked to.
 *
 * @param kind the kind that the bounds are padded for
 */
public record Outline(int era, String site, long start, long lastMoment, int kind, Bounds bounds) {

  /** Reads the outline of a packed sweep. */
  public static Packer<Outline> packer() {
    return new Packer<>(Outline::writeTo, Outline::readFrom);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(era);
    Fields.writeName(out, site);
    out.writeLong(start);
    out.writeLong(lastMoment);
    out.writeInt(kind);
    bounds.writeTo(out);
  }

  static Outline readFrom(DataInput in) throws IOException {
    return new Outline(
        in.readInt(),
        Fields.readName(in),
        in.readLong(),
        in.readLong(),
        in.readInt(),
        Bounds.readFrom(in));
  }
}
