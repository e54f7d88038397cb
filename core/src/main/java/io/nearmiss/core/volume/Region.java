package io.nearmiss.core.volume;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.geometry.Compound;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * A part of the plane.
 *
 * @param outline what to draw: a point is enclosed if an odd number of these rings are around it
 * @param pieces convex and anticlockwise; together they are the region
 * @param inverted whether the region is all that the outline does not enclose; the pieces then
 *     cover it only to a little beyond the outline's bounds
 */
public record Region(List<Ring> outline, List<Ring> pieces, boolean inverted) {
  public int corners() {
    return outline.stream().mapToInt(Ring::corners).sum();
  }

  /** The square metres that its pieces cover. */
  public double area() {
    return pieces.stream().mapToDouble(Ring::area).sum();
  }

  /** The pieces as one shape, for a body or a part of a compound. */
  public Compound raised(double bottom, double top) {
    return Compound.of(pieces.stream().map(piece -> piece.raised(bottom, top)).toList());
  }

  void writeTo(DataOutput out) throws IOException {
    Fields.writeList(out, outline, Ring::writeTo);
    Fields.writeList(out, pieces, Ring::writeTo);
    out.writeBoolean(inverted);
  }

  static Region readFrom(DataInput in) throws IOException {
    return new Region(
        Fields.readList(in, Ring::readFrom), Fields.readList(in, Ring::readFrom), in.readBoolean());
  }
}
