package io.nearmiss.geometry;

/**
 * A core and its frame in the world. A plain sphere's rotation is not kept up, as nothing needs it.
 */
final class PosedCore extends Frame {
  Core core;

  /**
   * The radius if this is a sphere about the shape's origin, and otherwise 0. Two such spheres take
   * less time to measure than their cores would to fetch from memory.
   */
  double ballRadius;

  /** At least the distance from the frame's origin to the core's farthest point. */
  double reach;

  /** Half of a segment, in the world's axes; zero for a point. */
  double axisX;

  double axisY;
  double axisZ;

  PosedCore(Core core) {
    setCore(core);
  }

  /** Takes on another core, which must then be posed. */
  void setCore(Core core) {
    this.core = core;
    ballRadius = core.kind == Core.Kind.POINT && !core.shifted ? core.radius : 0;
    reach = core.reach;
    axisX = 0;
    axisY = 0;
    axisZ = 0;
    setRotation(0, 0, 0, 1);
  }

  /**
   * Follows the whole shape to a pose, whose quaternion is of unit length. Each step is a method of
   * its own so that the compiler inlines those that are used.
   */
  void follow(double px, double py, double pz, double qx, double qy, double qz, double qw) {
    x = px;
    y = py;
    z = pz;
    if (ballRadius > 0) {
      return;
    }
    Core core = this.core;
    setRotation(qx, qy, qz, qw);
    if (core.shifted) {
      shift(core.placement);
    }
    if (core.kind == Core.Kind.SEGMENT) {
      aimAxis(core);
    } else if (core.turned) {
      turn(qx, qy, qz, qw, core.placement);
    }
  }

  /** Becomes another part, turned as it is, at the origin. */
  void copyAtOrigin(PosedCore other) {
    core = other.core;
    ballRadius = other.ballRadius;
    reach = other.reach;
    axisX = other.axisX;
    axisY = other.axisY;
    axisZ = other.axisZ;
    copyRotation(other);
    x = 0;
    y = 0;
    z = 0;
  }

  private void shift(Transform place) {
    x += outX(place.x(), place.y(), place.z());
    y += outY(place.x(), place.y(), place.z());
    z += outZ(place.x(), place.y(), place.z());
  }

  private void aimAxis(Core segment) {
    axisX = outX(segment.halfX, segment.halfY, segment.halfZ);
    axisY = outY(segment.halfX, segment.halfY, segment.halfZ);
    axisZ = outZ(segment.halfX, segment.halfY, segment.halfZ);
  }

  private void turn(double qx, double qy, double qz, double qw, Transform place) {
    setRotation(
        qw * place.qx() + qx * place.qw() + qy * place.qz() - qz * place.qy(),
        qw * place.qy() - qx * place.qz() + qy * place.qw() + qz * place.qx(),
        qw * place.qz() + qx * place.qy() - qy * place.qx() + qz * place.qw(),
        qw * place.qw() - qx * place.qx() - qy * place.qy() - qz * place.qz());
  }

  /** Whether a box's or a cylinder's z axis, or a segment, is exactly vertical. */
  boolean isUpright() {
    return core.isRounded() ? axisX == 0 && axisY == 0 : zx == 0 && zy == 0;
  }

  /** Whether two upright prisms, whose outlines have the given gap, are nearest side to side. */
  boolean isLevelWith(PosedCore other, double gap) {
    double above = Math.abs(other.z - z) - core.halfZ - other.core.halfZ;
    return above <= 0 && above <= gap;
  }

  /** The middle of the heights that two upright prisms share. */
  double sharedHeight(PosedCore other) {
    double top = Math.min(z + core.halfZ, other.z + other.core.halfZ);
    double bottom = Math.max(z - core.halfZ, other.z - other.core.halfZ);
    return (top + bottom) / 2;
  }

  /** The greatest dot product of a world direction with a point of the part, radius included. */
  double extent(double dx, double dy, double dz) {
    return x * dx + y * dy + z * dz + extentFromCentre(dx, dy, dz);
  }

  double extentFromCentre(double dx, double dy, double dz) {
    if (core.isRounded()) {
      return Math.abs(axisX * dx + axisY * dy + axisZ * dz)
          + core.radius * Scalars.length(dx, dy, dz);
    }
    return core.extent(inX(dx, dy, dz), inY(dx, dy, dz), inZ(dx, dy, dz));
  }
}
