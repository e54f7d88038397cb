package io.nearmiss.geometry;

/**
 * A mutable rigid frame: an origin, and a rotation matrix whose field {@code xy} is the parent's x
 * component of the frame's y axis.
 */
class Frame {
  double xx = 1;
  double xy;
  double xz;
  double yx;
  double yy = 1;
  double yz;
  double zx;
  double zy;
  double zz = 1;

  // Last, so that they lie in memory beside the first fields of a subclass.
  double x;
  double y;
  double z;

  /** Sets the rotation from a unit quaternion. */
  final void setRotation(double qx, double qy, double qz, double qw) {
    double x2 = qx + qx;
    double y2 = qy + qy;
    double z2 = qz + qz;
    xx = 1 - (qy * y2 + qz * z2);
    xy = qx * y2 - qw * z2;
    xz = qx * z2 + qw * y2;
    yx = qx * y2 + qw * z2;
    yy = 1 - (qx * x2 + qz * z2);
    yz = qy * z2 - qw * x2;
    zx = qx * z2 - qw * y2;
    zy = qy * z2 + qw * x2;
    zz = 1 - (qx * x2 + qy * y2);
  }

  final void copyRotation(Frame other) {
    xx = other.xx;
    xy = other.xy;
    xz = other.xz;
    yx = other.yx;
    yy = other.yy;
    yz = other.yz;
    zx = other.zx;
    zy = other.zy;
    zz = other.zz;
  }

  /** Becomes {@code b} as seen from {@code a}. Large coordinates cancel before anything turns. */
  final void setRelative(Frame a, Frame b) {
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double dz = b.z - a.z;
    x = a.inX(dx, dy, dz);
    y = a.inY(dx, dy, dz);
    z = a.inZ(dx, dy, dz);
    xx = a.inX(b.xx, b.yx, b.zx);
    yx = a.inY(b.xx, b.yx, b.zx);
    zx = a.inZ(b.xx, b.yx, b.zx);
    xy = a.inX(b.xy, b.yy, b.zy);
    yy = a.inY(b.xy, b.yy, b.zy);
    zy = a.inZ(b.xy, b.yy, b.zy);
    xz = a.inX(b.xz, b.yz, b.zz);
    yz = a.inY(b.xz, b.yz, b.zz);
    zz = a.inZ(b.xz, b.yz, b.zz);
  }

  /** Becomes the parent as seen from the given frame. */
  final void setInverse(Frame frame) {
    x = -frame.inX(frame.x, frame.y, frame.z);
    y = -frame.inY(frame.x, frame.y, frame.z);
    z = -frame.inZ(frame.x, frame.y, frame.z);
    xx = frame.xx;
    xy = frame.yx;
    xz = frame.zx;
    yx = frame.xy;
    yy = frame.yy;
    yz = frame.zy;
    zx = frame.xz;
    zy = frame.yz;
    zz = frame.zz;
  }

  // The components, in this frame, of a direction given in the parent's.

  final double inX(double dx, double dy, double dz) {
    return xx * dx + yx * dy + zx * dz;
  }

  final double inY(double dx, double dy, double dz) {
    return xy * dx + yy * dy + zy * dz;
  }

  final double inZ(double dx, double dy, double dz) {
    return xz * dx + yz * dy + zz * dz;
  }

  // The components, in the parent's frame, of a direction given in this one.

  final double outX(double dx, double dy, double dz) {
    return xx * dx + xy * dy + xz * dz;
  }

  final double outY(double dx, double dy, double dz) {
    return yx * dx + yy * dy + yz * dz;
  }

  final double outZ(double dx, double dy, double dz) {
    return zx * dx + zy * dy + zz * dz;
  }
}
