package io.nearmiss.geometry;

import java.util.Arrays;

/**
 * A shape at a pose. It is the only mutable kind of shape: {@code setPose} moves it in place and
 * allocates nothing. Threads may share one as long as none of them moves it.
 */
public final class TransformedShape {
  private Shape shape;

  /** The first {@link #partCount} are the shape's convex parts, in its order. */
  PosedCore[] parts;

  int partCount;

  /** The same as {@code parts[0]}, one load nearer. */
  final PosedCore first;

  /** The shape at the identity pose. */
  public TransformedShape(Shape shape) {
    this.shape = shape;
    first = new PosedCore(shape.cores[0]);
    parts = new PosedCore[] {first};
    adoptCores();
    setPose(Transform.IDENTITY);
  }

  public TransformedShape(Shape shape, Transform pose) {
    this(shape);
    setPose(pose);
  }

  public Shape shape() {
    return shape;
  }

  /**
   * Takes on another shape, which must then be posed. It allocates only for more parts than it has
   * ever held.
   */
  void setShape(Shape shape) {
    if (shape != this.shape) {
      this.shape = shape;
      adoptCores();
    }
  }

  private void adoptCores() {
    Core[] cores = shape.cores;
    int held = parts.length;
    if (cores.length > held) {
      parts = Arrays.copyOf(parts, cores.length);
      for (int i = held; i < cores.length; i++) {
        parts[i] = new PosedCore(cores[i]);
      }
    }
    partCount = cores.length;
    for (int i = 0; i < partCount; i++) {
      parts[i].setCore(cores[i]);
    }
  }

  public void setPose(Transform pose) {
    move(pose.x(), pose.y(), pose.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw());
  }

  /**
   * Moves the shape. The quaternion need not be of unit length.
   *
   * @throws IllegalArgumentException if a number is not finite or the quaternion is zero; the shape
   *     then stays where it was
   */
  public void setPose(double x, double y, double z, double qx, double qy, double qz, double qw) {
    double square = qx * qx + qy * qy + qz * qz + qw * qw;
    if (Math.abs(square - 1) <= Transform.UNIT_TOLERANCE) {
      move(x, y, z, qx, qy, qz, qw);
    } else if (square >= Limits.SMALLEST && square <= Limits.LARGEST) {
      double scale = 1 / Math.sqrt(square);
      move(x, y, z, scale * qx, scale * qy, scale * qz, scale * qw);
    } else {
      setPose(new Transform(x, y, z, qx, qy, qz, qw));
    }
  }

  private void move(double x, double y, double z, double qx, double qy, double qz, double qw) {
    Limits.point("a position", x, y, z);
    if (partCount == 1) {
      first.follow(x, y, z, qx, qy, qz, qw);
      return;
    }
    for (int i = 0; i < partCount; i++) {
      parts[i].follow(x, y, z, qx, qy, qz, qw);
    }
  }

  /** The greatest dot product of a world direction, of any length, with a point of the shape. */
  public double extent(double dx, double dy, double dz) {
    double most = first.extent(dx, dy, dz);
    for (int i = 1; i < partCount; i++) {
      most = Math.max(most, parts[i].extent(dx, dy, dz));
    }
    return most;
  }

  /** Writes the tightest box along the world's axes: minX, minY, minZ, maxX, maxY, maxZ. */
  public void bounds(double[] out) {
    out[0] = -extent(-1, 0, 0);
    out[1] = -extent(0, -1, 0);
    out[2] = -extent(0, 0, -1);
    out[3] = extent(1, 0, 0);
    out[4] = extent(0, 1, 0);
    out[5] = extent(0, 0, 1);
  }
}
