package io.nearmiss.geometry;

/** A core and its frame in the world. A point's rotation is not kept up, as nothing needs it. */
final class PosedCore extends Frame {
  Core core;

  /** At least the distance from the frame's origin to the core's farthest point. */
  double reach;

  /** Half of a segment, in the world's axes; zero for a point. */
  double axisX;

  double axisY;
  double axisZ;

  PosedCore(Core core) {
    this.core = core;
    this.reach = core.reach;
  }

  /** Takes on another core, which must then be posed. */
  void setCore(Core core) {
    this.core = core;
    reach = core.reach;
    axisX = 0;
    axisY = 0;
    axisZ = 0;
    setRotation(0, 0, 0, 1);
  }

  /** Follows the whole shape to a pose, whose quaternion is of unit length. */
  void follow(double px, double py, double pz, double qx, double qy, double qz, double qw) {
    x = px;
    y = py;
    z = pz;
    Core core = this.core;
    if (core.kind == Core.Kind.POINT && !core.shifted) {
      return;
    }
    setRotation(qx, qy, qz, qw);
    if (core.shifted) {
      Transform place = core.placement;
      x = px + outX(place.x(), place.y(), place.z());
      y = py + outY(place.x(), place.y(), place.z());
      z = pz + outZ(place.x(), place.y(), place.z());
    }
    if (core.kind == Core.Kind.SEGMENT) {
      axisX = outX(core.halfX, core.halfY, core.halfZ);
      axisY = outY(core.halfX, core.halfY, core.halfZ);
      axisZ = outZ(core.halfX, core.halfY, core.halfZ);
    } else if (core.turned) {
      Transform place = core.placement;
      setRotation(
          qw * place.qx() + qx * place.qw() + qy * place.qz() - qz * place.qy(),
          qw * place.qy() - qx * place.qz() + qy * place.qw() + qz * place.qx(),
          qw * place.qz() + qx * place.qy() - qy * place.qx() + qz * place.qw(),
          qw * place.qw() - qx * place.qx() - qy * place.qy() - qz * place.qz());
    }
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
