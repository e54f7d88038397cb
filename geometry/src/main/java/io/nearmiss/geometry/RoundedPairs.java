package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.NO_DIRECTION;
import static io.nearmiss.geometry.Scalars.clampedRatio;
import static io.nearmiss.geometry.Scalars.length;
import static io.nearmiss.geometry.Scalars.square;

/** Closed forms among spheres and capsules. */
final class RoundedPairs {
  private RoundedPairs() {}

  static double signedDistance(PosedCore a, PosedCore b, Separation out) {

    if (a.core.kind == Core.Kind.SEGMENT) {
      return capsules(a, b, out);
    }
    if (b.core.kind == Core.Kind.POINT) {
      return spheres(a, a.core.radius, b, b.core.radius, out);
    }
    double distance = capsules(b, a, out);
    out.mirror();
    return distance;
  }

  static double spheres(PosedCore a, double radiusA, PosedCore b, double radiusB, Separation out) {
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double dz = b.z - a.z;
    double square = square(dx, dy, dz);
    double gap = Math.sqrt(square);
    if (square < Limits.SMALLEST * Limits.SMALLEST) {
      return finish(a, b, 0, gap, 1, 0, 0, out);
    }
    // Written so that the division need not wait for the root.
    double scale = gap * (1 / square);
    dx *= scale;
    dy *= scale;
    dz *= scale;
    return out.set(
        gap - (radiusA + radiusB),
        a.x + radiusA * dx,
        a.y + radiusA * dy,
        a.z + radiusA * dz,
        dx,
        dy,
        dz);
  }

  /** The first is a capsule, and the second a capsule or a sphere. */
  static double capsules(PosedCore a, PosedCore b, Separation out) {
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double dz = b.z - a.z;
    double s =
        Segments.nearestOnFirst(a.axisX, a.axisY, a.axisZ, b.axisX, b.axisY, b.axisZ, dx, dy, dz);
    dx -= s * a.axisX;
    dy -= s * a.axisY;
    dz -= s * a.axisZ;
    double t =
        clampedRatio(
            -(dx * b.axisX + dy * b.axisY + dz * b.axisZ), square(b.axisX, b.axisY, b.axisZ));
    dx += t * b.axisX;
    dy += t * b.axisY;
    dz += t * b.axisZ;
    double square = square(dx, dy, dz);
    double gap = Math.sqrt(square);
    if (gap <= NO_DIRECTION * (a.reach + b.reach)) {
      return meetingAxes(a, b, s, out);
    }
    double scale = gap * (1 / square);
    return finish(a, b, s, gap, scale * dx, scale * dy, scale * dz, out);
  }

  /** Where the axes meet, the way out is square to both. */
  private static double meetingAxes(PosedCore a, PosedCore b, double s, Separation out) {
    PosedCore longer = a.reach >= b.reach ? a : b;
    PosedCore shorter = a.reach >= b.reach ? b : a;
    double ux = longer.axisX / longer.reach;
    double uy = longer.axisY / longer.reach;
    double uz = longer.axisZ / longer.reach;
    // Without its part along the longer axis, the shorter gives a cross product that cannot cancel.
    double along = ux * shorter.axisX + uy * shorter.axisY + uz * shorter.axisZ;
    double vx = shorter.axisX - along * ux;
    double vy = shorter.axisY - along * uy;
    double vz = shorter.axisZ - along * uz;
    if (length(vx, vy, vz) <= 1e-14 * longer.reach) {
      boolean upright = Math.abs(uz) > 0.5;
      vx = 0;
      vy = upright ? -1 : 0;
      vz = upright ? 0 : 1;
    }
    double nx = uy * vz - uz * vy;
    double ny = uz * vx - ux * vz;
    double nz = ux * vy - uy * vx;
    double offset = nx * (b.x - a.x) + ny * (b.y - a.y) + nz * (b.z - a.z);
    double scale = Scalars.side(offset) / length(nx, ny, nz);
    return finish(a, b, s, scale * offset, scale * nx, scale * ny, scale * nz, out);
  }

  private static double finish(
      PosedCore a,
      PosedCore b,
      double s,
      double gap,
      double nx,
      double ny,
      double nz,
      Separation out) {
    double radius = a.core.radius;
    return out.set(
        gap - (radius + b.core.radius),
        a.x + (s * a.axisX + radius * nx),
        a.y + (s * a.axisY + radius * ny),
        a.z + (s * a.axisZ + radius * nz),
        nx,
        ny,
        nz);
  }
}
