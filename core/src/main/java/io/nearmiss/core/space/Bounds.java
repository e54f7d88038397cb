package io.nearmiss.core.space;

import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A box along the site's axes. */
public record Bounds(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {

  public static Bounds of(TransformedShape shape) {
    double[] box = new double[6];
    shape.bounds(box);

    return new Bounds(box[0], box[1], box[2], box[3], box[4], box[5]);
  }

  public static Bounds ofPoint(double x, double y, double z) {
    return new Bounds(x, y, z, x, y, z);
  }

  /**
   * How far a turning point can stray from the straight line between its ends: reach times angle
   * squared over 8. Up to half a turn, the angle squared is at most 10 (1 - |from . to|).
   */
  public static double bulge(Shape shape, Transform from, Transform to) {
    double alike =
        from.qx() * to.qx() + from.qy() * to.qy() + from.qz() * to.qz() + from.qw() * to.qw();
    return shape.reach() * 1.25 * Math.max(0, 1 - Math.abs(alike));
  }

  public Vector3 centre() {
    return new Vector3((minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2);
  }

  public double diagonal() {
    return new Vector3(maxX - minX, maxY - minY, maxZ - minZ).length();
  }

  /** The box that is a share of the way from this one to another. */
  public Bounds towards(Bounds other, double share) {
    return new Bounds(
        minX + share * (other.minX - minX),
        minY + share * (other.minY - minY),
        minZ + share * (other.minZ - minZ),
        maxX + share * (other.maxX - maxX),
        maxY + share * (other.maxY - maxY),
        maxZ + share * (other.maxZ - maxZ));
  }

  /** The box around this one once it has been moved and turned. */
  public Bounds movedBy(Transform move) {
    Vector3 at = move.apply(centre());
    Vector3 x = move.rotate(new Vector3((maxX - minX) / 2, 0, 0));
    Vector3 y = move.rotate(new Vector3(0, (maxY - minY) / 2, 0));
    Vector3 z = move.rotate(new Vector3(0, 0, (maxZ - minZ) / 2));
    double halfX = Math.abs(x.x()) + Math.abs(y.x()) + Math.abs(z.x());
    double halfY = Math.abs(x.y()) + Math.abs(y.y()) + Math.abs(z.y());
    double halfZ = Math.abs(x.z()) + Math.abs(y.z()) + Math.abs(z.z());
    return new Bounds(
        at.x() - halfX,
        at.y() - halfY,
        at.z() - halfZ,
        at.x() + halfX,
        at.y() + halfY,
        at.z() + halfZ);
  }

  public Bounds padded(double across, double up) {
    return new Bounds(
        minX - across, minY - across, minZ - up, maxX + across, maxY + across, maxZ + up);
  }

  public Bounds union(Bounds other) {
    return new Bounds(
        Math.min(minX, other.minX),
        Math.min(minY, other.minY),
        Math.min(minZ, other.minZ),
        Math.max(maxX, other.maxX),
        Math.max(maxY, other.maxY),
        Math.max(maxZ, other.maxZ));
  }

  /** The wider of the gaps along x and along y; negative if there is neither. */
  public double gapAcross(Bounds other) {
    return Math.max(
        Math.max(minX - other.maxX, other.minX - maxX),
        Math.max(minY - other.maxY, other.minY - maxY));
  }

  public boolean meets(Bounds other) {
    return minX <= other.maxX
        && other.minX <= maxX
        && minY <= other.maxY
        && other.minY <= maxY
        && minZ <= other.maxZ
        && other.minZ <= maxZ;
  }

  /** Whether other bounds meet these at some point while they move by {@code travel}. */
  public boolean isMetBy(Bounds other, Vector3 travel) {
    double from =
        Math.max(
            entry(minX - other.maxX, maxX - other.minX, travel.x()),
            Math.max(
                entry(minY - other.maxY, maxY - other.minY, travel.y()),
                entry(minZ - other.maxZ, maxZ - other.minZ, travel.z())));
    return from <= 1
        && !hasLeft(minX - other.maxX, maxX - other.minX, from * travel.x(), travel.x())
        && !hasLeft(minY - other.maxY, maxY - other.minY, from * travel.y(), travel.y())
        && !hasLeft(minZ - other.maxZ, maxZ - other.minZ, from * travel.z(), travel.z());
  }

  /** The share of a travel from 0 at which it enters a range; infinite if it never does. */
  private static double entry(double low, double high, double travel) {
    if (low > 0) {
      return travel > 0 ? low / travel : Double.POSITIVE_INFINITY;
    }
    if (high < 0) {
      return travel < 0 ? high / travel : Double.POSITIVE_INFINITY;
    }
    return 0;
  }

  private static boolean hasLeft(double low, double high, double reached, double travel) {
    return travel > 0 ? reached > high : reached < low;
  }

  /** Bounds just around these whose numbers are floats, which is how bounds are stored. */
  public Bounds coarse() {
    return new Bounds(down(minX), down(minY), down(minZ), up(maxX), up(maxY), up(maxZ));
  }

  // Moving out by more than the rounding is cheaper than asking which way it went.
  private static float down(double value) {
    return (float) (value - Math.abs(value) * 0x1p-23 - Float.MIN_NORMAL);
  }

  private static float up(double value) {
    return -down(-value);
  }

  /** Loses nothing if the bounds are {@link #coarse}. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeFloat((float) minX);
    out.writeFloat((float) minY);
    out.writeFloat((float) minZ);
    out.writeFloat((float) maxX);
    out.writeFloat((float) maxY);
    out.writeFloat((float) maxZ);
  }

  public static Bounds readFrom(DataInput in) throws IOException {
    return new Bounds(
        in.readFloat(),
        in.readFloat(),
        in.readFloat(),
        in.readFloat(),
        in.readFloat(),
        in.readFloat());
  }
}
