package io.nearmiss.job.space;

import io.nearmiss.geometry.TransformedShape;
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

  public boolean meets(Bounds other) {
    return minX <= other.maxX
        && other.minX <= maxX
        && minY <= other.maxY
        && other.minY <= maxY
        && minZ <= other.maxZ
        && other.minZ <= maxZ;
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeDouble(minX);
    out.writeDouble(minY);
    out.writeDouble(minZ);
    out.writeDouble(maxX);
    out.writeDouble(maxY);
    out.writeDouble(maxZ);
  }

  public static Bounds readFrom(DataInput in) throws IOException {
    return new Bounds(
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble());
  }
}
