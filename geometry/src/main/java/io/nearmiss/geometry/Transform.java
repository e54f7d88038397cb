package io.nearmiss.geometry;

/** An immutable rigid pose: a turn about the origin by a unit quaternion, then a translation. */
public record Transform(double x, double y, double z, double qx, double qy, double qz, double qw) {
  /** No turn and no translation. */
  public static final Transform IDENTITY = at(0, 0, 0);

  /** Wider than what normalising leaves behind, so that normalising twice changes nothing. */
  static final double UNIT_TOLERANCE = 4e-15;

  /**
   * Normalises the quaternion. One that is of unit length to rounding keeps its bits.
   *
   * @throws IllegalArgumentException if a number is not finite or the quaternion is zero
   */
  public Transform {
    if (!Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(z)) {
      throw new IllegalArgumentException("a position must be finite, not " + Limits.list(x, y, z));
    }
    if (!(Math.abs(qx * qx + qy * qy + qz * qz + qw * qw - 1) <= UNIT_TOLERANCE)) {
      double largest =
          Math.max(Math.max(Math.abs(qx), Math.abs(qy)), Math.max(Math.abs(qz), Math.abs(qw)));
      if (largest == 0 || !Double.isFinite(largest)) {
        throw new IllegalArgumentException(
            "a quaternion must be finite and not zero, not " + Limits.list(qx, qy, qz, qw));
      }
      qx /= largest;
      qy /= largest;
      qz /= largest;
      qw /= largest;
      double length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
      qx /= length;
      qy /= length;
      qz /= length;
      qw /= length;
    }
  }

  /** A translation with no turn. */
  public static Transform at(double x, double y, double z) {
    return new Transform(x, y, z, 0, 0, 0, 1);
  }

  /** A turn of {@code yaw} radians about z, then a translation. */
  public static Transform at(double x, double y, double z, double yaw) {
    Limits.finite("a yaw", yaw);
    return new Transform(x, y, z, 0, 0, StrictMath.sin(yaw / 2), StrictMath.cos(yaw / 2));
  }

  /**
   * The pose part of the way along a straight line at constant speed, turning at a constant rate by
   * the shortest arc. It is exactly {@code from} at 0 and exactly {@code to} at 1; outside that
   * range the motion carries on.
   */
  public static Transform interpolate(Transform from, Transform to, double fraction) {
    if (fraction == 0) {
      return from;
    }
    if (fraction == 1) {
      return to;
    }
    Limits.finite("a fraction", fraction);
    double cosine = from.qx * to.qx + from.qy * to.qy + from.qz * to.qz + from.qw * to.qw;
    double side = cosine < 0 ? -1 : 1;
    double dx = side * to.qx - from.qx;
    double dy = side * to.qy - from.qy;
    double dz = side * to.qz - from.qz;
    double dw = side * to.qw - from.qw;
    // The chord gives a small angle accurately; its cosine would not.
    double chord = Math.sqrt(dx * dx + dy * dy + dz * dz + dw * dw);
    double keep = 1;
    double advance = fraction;
    if (chord > 1e-8) {
      double angle = 2 * Angles.asin(chord / 2);
      double sine = Angles.sin(angle);
      advance = Angles.sin(fraction * angle) / sine;
      keep = Angles.sin((1 - fraction) * angle) / sine + advance;
    }
    return new Transform(
        from.x + fraction * (to.x - from.x),
        from.y + fraction * (to.y - from.y),
        from.z + fraction * (to.z - from.z),
        keep * from.qx + advance * dx,
        keep * from.qy + advance * dy,
        keep * from.qz + advance * dz,
        keep * from.qw + advance * dw);
  }

  /** The pose, in this pose's parent frame, of something at {@code child} in this pose's frame. */
  public Transform compose(Transform child) {
    Vector3 position = apply(child.position());
    return new Transform(
        position.x(),
        position.y(),
        position.z(),
        qw * child.qx + qx * child.qw + qy * child.qz - qz * child.qy,
        qw * child.qy - qx * child.qz + qy * child.qw + qz * child.qx,
        qw * child.qz + qx * child.qy - qy * child.qx + qz * child.qw,
        qw * child.qw - qx * child.qx - qy * child.qy - qz * child.qz);
  }

  /** The pose that undoes this one. */
  public Transform inverse() {
    Vector3 back = new Transform(0, 0, 0, -qx, -qy, -qz, qw).rotate(position());
    return new Transform(-back.x(), -back.y(), -back.z(), -qx, -qy, -qz, qw);
  }

  /** The translation: where this pose puts the origin. */
  public Vector3 position() {
    return new Vector3(x, y, z);
  }

  /** Takes a point from this pose's frame to its parent's. */
  public Vector3 apply(Vector3 point) {
    return rotate(point).plus(position());
  }

  /** Takes a direction from this pose's frame to its parent's. */
  public Vector3 rotate(Vector3 direction) {
    Vector3 axis = new Vector3(qx, qy, qz);
    Vector3 swing = axis.cross(direction).times(2);
    return direction.plus(swing.times(qw)).plus(axis.cross(swing));
  }
}
