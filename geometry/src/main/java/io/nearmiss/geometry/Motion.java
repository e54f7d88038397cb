package io.nearmiss.geometry;

/**
 * A body's path from one pose to another, as {@link Transform#interpolate} defines it: a straight
 * line, and a steady turn about an axis that is fixed in the world and in the body alike.
 */
final class Motion {
  /** A point that a whole turn would move by less than this, in metres, is on the axis. */
  private static final double ON_AXIS = 1e-10;

  private Transform from = Transform.IDENTITY;
  private Transform to = Transform.IDENTITY;

  /** The travel of the body's origin. */
  double shiftX;

  double shiftY;
  double shiftZ;

  /** The angle turned, from 0 to pi, about a unit axis in the world. Set by {@link #findTurn}. */
  double angle;

  double axisX;
  double axisY;
  double axisZ;

  private boolean turnFound;
  private double bodyAxisX;
  private double bodyAxisY;
  private double bodyAxisZ;
  private final Frame scratch = new Frame();

  void set(Transform from, Transform to) {
    this.from = from;
    this.to = to;
    shiftX = to.x() - from.x();
    shiftY = to.y() - from.y();
    shiftZ = to.z() - from.z();
    turnFound = false;
  }

  /** Works out the angle and axis, which a question about either end does not need. */
  void findTurn() {
    if (turnFound) {
      return;
    }
    turnFound = true;
    Transform p = from;
    Transform q = to;
    // The two products of q with p's conjugate differ only in the sign of this cross product.
    double crossX = p.qy() * q.qz() - p.qz() * q.qy();
    double crossY = p.qz() * q.qx() - p.qx() * q.qz();
    double crossZ = p.qx() * q.qy() - p.qy() * q.qx();
    double x = p.qw() * q.qx() - q.qw() * p.qx();
    double y = p.qw() * q.qy() - q.qw() * p.qy();
    double z = p.qw() * q.qz() - q.qw() * p.qz();
    double cosine = p.qx() * q.qx() + p.qy() * q.qy() + p.qz() * q.qz() + p.qw() * q.qw();
    double sine = Scalars.length(x + crossX, y + crossY, z + crossZ);
    double scale = sine < Limits.SMALLEST ? 0 : (cosine < 0 ? -1 : 1) / sine;
    angle = scale == 0 ? 0 : 2 * halfAngle(sine, Math.abs(cosine));
    axisX = scale * (x + crossX);
    axisY = scale * (y + crossY);
    axisZ = scale * (z + crossZ);
    bodyAxisX = scale * (x - crossX);
    bodyAxisY = scale * (y - crossY);
    bodyAxisZ = scale * (z - crossZ);
  }

  private static double halfAngle(double sine, double cosine) {
    return sine > Angles.SMALL ? StrictMath.atan2(sine, cosine) : Angles.asin(sine);
  }

  /** Puts a part of the body where it is at a fraction of the way. */
  void place(PosedCore part, double fraction) {
    if (fraction == 0 || fraction == 1) {
      Transform end = fraction == 0 ? from : to;
      part.follow(end.x(), end.y(), end.z(), end.qx(), end.qy(), end.qz(), end.qw());
      return;
    }
    findTurn();
    double sine = angle == 0 ? 0 : Angles.sin(fraction * angle / 2);
    // Half of the angle is at most a right angle, but near one the root would lose digits.
    double w = sine < 0.7 ? Math.sqrt(1 - sine * sine) : StrictMath.cos(fraction * angle / 2);
    double x = sine * axisX;
    double y = sine * axisY;
    double z = sine * axisZ;
    Transform p = from;
    part.follow(
        p.x() + fraction * shiftX,
        p.y() + fraction * shiftY,
        p.z() + fraction * shiftZ,
        w * p.qx() + x * p.qw() + y * p.qz() - z * p.qy(),
        w * p.qy() - x * p.qz() + y * p.qw() + z * p.qx(),
        w * p.qz() + x * p.qy() - y * p.qx() + z * p.qw(),
        w * p.qw() - x * p.qx() - y * p.qy() - z * p.qz());
  }

  /** How fast the point of the body that is at (x, y, z) moves along a separation's normal. */
  double speedAlong(Separation along, double fraction, double x, double y, double z) {
    findTurn();
    double armX = x - (from.x() + fraction * shiftX);
    double armY = y - (from.y() + fraction * shiftY);
    double armZ = z - (from.z() + fraction * shiftZ);
    return along.normalX() * (shiftX + angle * (axisY * armZ - axisZ * armY))
        + along.normalY() * (shiftY + angle * (axisZ * armX - axisX * armZ))
        + along.normalZ() * (shiftZ + angle * (axisX * armY - axisY * armX));
  }

  /**
   * At least the distance from the axis to any point of a core; 0 if turning leaves the core as it
   * is, as it does a sphere, a capsule or a cylinder that spins about its own axis.
   */
  double swing(Core core) {
    findTurn();
    if (angle == 0) {
      return 0;
    }
    Transform centre = core.placement;
    double swing;
    if (core.isRounded()) {
      swing =
          Math.max(
              fromAxis(centre.x() + core.halfX, centre.y() + core.halfY, centre.z() + core.halfZ),
              fromAxis(centre.x() - core.halfX, centre.y() - core.halfY, centre.z() - core.halfZ));
    } else {
      swing = centreSwing(core);
      if (!(core.kind == Core.Kind.CYLINDER && swing + core.reach * tilt(centre) < ON_AXIS)) {
        swing += core.reach;
      }
    }
    return swing < ON_AXIS ? 0 : swing;
  }

  /** The distance from the axis to a core's centre. */
  double centreSwing(Core core) {
    findTurn();
    return core.shifted ? fromAxis(core.placement.x(), core.placement.y(), core.placement.z()) : 0;
  }

  /** The length of the part of a world direction that lies across the axis. */
  double across(double x, double y, double z) {
    return Scalars.length(axisY * z - axisZ * y, axisZ * x - axisX * z, axisX * y - axisY * x);
  }

  /** The sine of the angle between the axis and a placement's z axis. */
  private double tilt(Transform placement) {
    scratch.setRotation(placement.qx(), placement.qy(), placement.qz(), placement.qw());
    return fromAxis(scratch.xz, scratch.yz, scratch.zz);
  }

  private double fromAxis(double x, double y, double z) {
    return Scalars.length(
        bodyAxisY * z - bodyAxisZ * y,
        bodyAxisZ * x - bodyAxisX * z,
        bodyAxisX * y - bodyAxisY * x);
  }
}
