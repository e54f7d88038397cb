package io.nearmiss.geometry;

/**
 * The closed form for a cylinder and a sphere: a rectangle and a point, in the axis's plane. If
 * both are upright the sphere may be a capsule, which is the same as lengthening the cylinder.
 */
final class CylinderSphere {
  private CylinderSphere() {}

  static double signedDistance(PosedCore cylinder, PosedCore sphere, Separation out) {
    double dx = sphere.x - cylinder.x;
    double dy = sphere.y - cylinder.y;
    double dz = sphere.z - cylinder.z;
    double x = cylinder.inX(dx, dy, dz);
    double y = cylinder.inY(dx, dy, dz);
    double z = cylinder.inZ(dx, dy, dz);
    double fromAxis = Math.sqrt(x * x + y * y);
    boolean onAxis = fromAxis < Limits.SMALLEST;
    double outwardX = onAxis ? 1 : x / fromAxis;
    double outwardY = onAxis ? 0 : y / fromAxis;

    double pastSide = fromAxis - cylinder.core.halfX;
    double pastCap = Math.abs(z) - cylinder.core.halfZ - sphere.reach;
    double gap = Math.max(pastSide, pastCap);
    double sideways = pastSide >= pastCap ? 1 : 0;
    double endways = 1 - sideways;
    if (pastSide > 0 && pastCap > 0) {
      gap = Math.sqrt(pastSide * pastSide + pastCap * pastCap);
      sideways = pastSide / gap;
      endways = pastCap / gap;
    }
    double nx = sideways * outwardX;
    double ny = sideways * outwardY;
    double nz = endways * Scalars.side(z);
    double height = Scalars.clamp(z - gap * nz, cylinder.core.halfZ);
    return out.setIn(
        cylinder, gap - sphere.core.radius, x - gap * nx, y - gap * ny, height, nx, ny, nz);
  }
}
