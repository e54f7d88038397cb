package io.nearmiss.geometry;

/**
 * A shape at a pose. It is the only mutable kind of shape: {@code setPose} moves it in place and
 * allocates nothing. Threads may share one as long as none of them moves it.
 */
public final class TransformedShape {
  private final Shape shape;

  /** The shape's convex parts, in its order. */
  final PosedCore[] parts;

  // The same as parts.length and parts[0], one load nearer.
  final int partCount;
  final PosedCore first;

  /** Whether the whole shape is one sphere or one capsule. */
  final boolean isRounded;

  /** Whether it is one sphere about its origin, which no turn changes. */
  final boolean isBall;

  /** The shape at the identity pose. */
  public TransformedShape(Shape shape) {
    this(shape, Transform.IDENTITY);
  }

  /** The shape at a pose, as {@link #setPose(Transform)} puts it. */
  public TransformedShape(Shape shape, Transform pose) {
    this.shape = shape;
    partCount = shape.cores.length;
    first = new PosedCore(shape.cores[0]);
    parts = new PosedCore[partCount];
    parts[0] = first;
    isRounded = partCount == 1 && first.core.isRounded();
    isBall = partCount == 1 && first.ballRadius > 0;
    for (int i = 1; i < partCount; i++) {
      parts[i] = new PosedCore(shape.cores[i]);
    }
    setPose(pose);
  }

  public Shape shape() {
    return shape;
  }

  /**
   * Moves the shape.
   *
   * @throws IllegalArgumentException if the position is beyond 1e30
   */
  public void setPose(Transform pose) {
    if (isBall) {
      Limits.position(pose);
      first.x = pose.x();
      first.y = pose.y();
      first.z = pose.z();
    } else {
      move(pose.x(), pose.y(), pose.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw());
    }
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

  /**
   * The greatest dot product of a world direction, of any length, with a point of the shape. The
   * direction must be finite, which is not checked.
   */
  public double extent(double dx, double dy, double dz) {
    double most = first.extent(dx, dy, dz);
    for (int i = 1; i < partCount; i++) {
      most = Math.max(most, parts[i].extent(dx, dy, dz));
    }
    return most;
  }

  /** Writes the tightest box along the world's axes: minX, minY, minZ, maxX, maxY, maxZ. */
  public void bounds(double[] out) {
    if (out.length < 6) {
      throw new IllegalArgumentException("bounds need room for 6 numbers, not " + out.length);
    }
    out[0] = -extent(-1, 0, 0);
    out[1] = -extent(0, -1, 0);
    out[2] = -extent(0, 0, -1);
    out[3] = extent(1, 0, 0);
    out[4] = extent(0, 1, 0);
    out[5] = extent(0, 0, 1);
  }
}
