package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.space.Bounds;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Where and when a sweep is. It leads the sweep's bytes, and is all that most sweeps, having no
 * neighbour, are ever unpacked to.
 *
 * @param collider the collider that the bounds are padded for
 */
public record SweepHeader(
    int era, String site, long start, long lastMoment, int collider, Bounds bounds) {

  /** Reads the header of a packed sweep. */
  public static Packer<SweepHeader> packer() {
    return new Packer<>(SweepHeader::writeTo, SweepHeader::readFrom);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(era);
    Fields.writeName(out, site);
    out.writeLong(start);
    out.writeLong(lastMoment);
    out.writeInt(collider);
    bounds.writeTo(out);
  }

  static SweepHeader readFrom(DataInput in) throws IOException {
    return new SweepHeader(
        in.readInt(),
        Fields.readName(in),
        in.readLong(),
        in.readLong(),
        in.readInt(),
        Bounds.readFrom(in));
  }
}
