package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.NO_DIRECTION;
import static io.nearmiss.geometry.Scalars.clamp;
import static io.nearmiss.geometry.Scalars.length;
import static io.nearmiss.geometry.Scalars.side;

/**
 * The closed form for a box and a capsule or a sphere. In the box's frame the capsule's axis is
 * {@code c + t u}, with t from -1 to 1.
 */
final class BoxCapsule {
  private BoxCapsule() {}

  static double signedDistance(PosedCore box, PosedCore capsule, Separation out) {
    double dx = capsule.x - box.x;
    double dy = capsule.y - box.y;
    double dz = capsule.z - box.z;
    double cx = box.inX(dx, dy, dz);
    double cy = box.inY(dx, dy, dz);
    double cz = box.inZ(dx, dy, dz);
    double ux = box.inX(capsule.axisX, capsule.axisY, capsule.axisZ);
    double uy = box.inY(capsule.axisX, capsule.axisY, capsule.axisZ);
    double uz = box.inZ(capsule.axisX, capsule.axisY, capsule.axisZ);
    Core size = box.core;

    double t = nearestToBox(size, cx, cy, cz, ux, uy, uz);
    double x = cx + t * ux;
    double y = cy + t * uy;
    double z = cz + t * uz;
    double ax = clamp(x, size.halfX);
    double ay = clamp(y, size.halfY);
    double az = clamp(z, size.halfZ);
    double gap = length(x - ax, y - ay, z - az);
    if (gap <= NO_DIRECTION * (box.reach + capsule.reach)) {
      return axisInside(box, capsule.core.radius, cx, cy, cz, ux, uy, uz, out);
    }
    double scale = 1 / gap;
    return out.setIn(
        box,
        gap - capsule.core.radius,
        ax,
        ay,
        az,
        scale * (x - ax),
        scale * (y - ay),
        scale * (z - az));
  }

  /** The shortest way out is through a face, or square to both the axis and an edge. */
  private static double axisInside(
      PosedCore box,
      double radius,
      double cx,
      double cy,
      double cz,
      double ux,
      double uy,
      double uz,
      Separation out) {
    Core size = box.core;
    double gap = Double.NEGATIVE_INFINITY;
    double nx = 0;
    double ny = 0;
    double nz = 0;
    for (int axis = 0; axis < 6; axis++) {
      double x = axis == 0 ? 1 : axis == 4 ? uz : axis == 5 ? -uy : 0;
      double y = axis == 1 ? 1 : axis == 5 ? ux : axis == 3 ? -uz : 0;
      double z = axis == 2 ? 1 : axis == 3 ? uy : axis == 4 ? -ux : 0;
      double length = length(x, y, z);
      if (length < Limits.SMALLEST) {
        continue;
      }
      double offset = cx * x + cy * y + cz * z;
      double width = size.boxExtent(x, y, z) + Math.abs(ux * x + uy * y + uz * z);
      double along = (Math.abs(offset) - width) / length;
      if (along > gap) {
        gap = along;
        double scale = side(offset) / length;
        nx = scale * x;
        ny = scale * y;
        nz = scale * z;
      }
    }
    // Pushed out that way, the axis touches the box at the box's witness point.
    cx -= gap * nx;
    cy -= gap * ny;
    cz -= gap * nz;
    double t = nearestToBox(size, cx, cy, cz, ux, uy, uz);
    return out.setIn(box, gap - radius, cx + t * ux, cy + t * uy, cz + t * uz, nx, ny, nz);
  }

  /**
   * The t at which a segment is nearest to a box. The slope of the squared distance rises with t,
   * and is straight between the planes of the faces. So those planes narrow a bracket around its
   * zero, and one interpolation finds it.
   */
  static double nearestToBox(
      Core box, double cx, double cy, double cz, double ux, double uy, double uz) {
    double hx = box.halfX;
    double hy = box.halfY;
    double hz = box.halfZ;
    double low = -1;
    double lowSlope = slope(cx, ux, hx, low) + slope(cy, uy, hy, low) + slope(cz, uz, hz, low);
    if (lowSlope >= 0) {
      return low;
    }
    double high = 1;
    double highSlope = slope(cx, ux, hx, high) + slope(cy, uy, hy, high) + slope(cz, uz, hz, high);
    if (highSlope <= 0) {
      return high;
    }
    for (int face = 0; face < 6; face++) {
      double side = (face & 1) == 0 ? -1 : 1;
      double t =
          face < 2
              ? (side * hx - cx) / ux
              : face < 4 ? (side * hy - cy) / uy : (side * hz - cz) / uz;
      if (t > low && t < high) {
        // The face's own term is exactly zero here; its rounding could swamp the others.
        double slope =
            (face < 2 ? 0 : slope(cx, ux, hx, t))
                + (face == 2 || face == 3 ? 0 : slope(cy, uy, hy, t))
                + (face >= 4 ? 0 : slope(cz, uz, hz, t));
        if (slope < 0) {
          low = t;
          lowSlope = slope;
        } else {
          high = t;
          highSlope = slope;
        }
      }
    }
    return low + (high - low) * (lowSlope / (lowSlope - highSlope));
  }

  private static double slope(double centre, double half, double limit, double t) {
    double at = centre + t * half;
    return half * (at - clamp(at, limit));
  }
}
