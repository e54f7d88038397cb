package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.NO_DIRECTION;
import static io.nearmiss.geometry.Scalars.beyond;
import static io.nearmiss.geometry.Scalars.clamp;
import static io.nearmiss.geometry.Scalars.length;
import static io.nearmiss.geometry.Scalars.side;
import static io.nearmiss.geometry.Scalars.square;

/**
 * The closed form for two boxes, in the first one's frame.
 *
 * <p>The widest gap along the 15 separating axes is the depth of an overlap. It is the distance too
 * if the features that make the gap face each other. Otherwise a corner is nearest, or, where
 * parallel features tie, some point of an edge.
 */
final class BoxBox {
  private static final double ROUNDING = 1e-13;

  private final Frame bInA = new Frame();
  private final Frame aInB = new Frame();
  private final SeparatingAxes axes = new SeparatingAxes();

  // The best points so far, on the first box and on the second, and the square of their distance.
  private double ax;
  private double ay;
  private double az;
  private double bx;
  private double by;
  private double bz;
  private double nearest;

  double signedDistance(PosedCore a, PosedCore b, Separation out) {
    bInA.setRelative(a, b);
    aInB.setInverse(bInA);
    double scale = a.reach + b.reach + Math.abs(bInA.x) + Math.abs(bInA.y) + Math.abs(bInA.z);
    double tolerance = ROUNDING * scale;
    axes.findWidest(a.core, b.core, bInA, aInB, tolerance);
    double gap = axes.gap;
    if (!featuresFace(a.core, b.core, tolerance)) {
      if (gap > NO_DIRECTION * scale) {
        return apart(a, b, tolerance, out);
      }
      // Pushed apart until they just touch, the boxes meet at the first one's witness point.
      bInA.x -= gap * axes.nx;
      bInA.y -= gap * axes.ny;
      bInA.z -= gap * axes.nz;
      aInB.setInverse(bInA);
      searchEdges(a.core, b.core);
    }
    return out.setIn(a, gap, ax, ay, az, axes.nx, axes.ny, axes.nz);
  }

  /** Sets the point on the first box if the corner or edges that make the gap are across it. */
  private boolean featuresFace(Core a, Core b, double tolerance) {
    double nx = axes.nx;
    double ny = axes.ny;
    double nz = axes.nz;
    double gap = axes.gap;
    int edgeA = axes.edgeA;
    int edgeB = axes.edgeB;
    // Each box's leading corner, or the middle of its leading edge.
    ax = edgeA == 0 ? 0 : side(nx) * a.halfX;
    ay = edgeA == 1 ? 0 : side(ny) * a.halfY;
    az = edgeA == 2 ? 0 : side(nz) * a.halfZ;
    if (axes.isFaceOfB()) {
      return holds(b, aInB, ax + gap * nx, ay + gap * ny, az + gap * nz, tolerance);
    }
    double x = edgeB == 0 ? 0 : -side(bInA.inX(nx, ny, nz)) * b.halfX;
    double y = edgeB == 1 ? 0 : -side(bInA.inY(nx, ny, nz)) * b.halfY;
    double z = edgeB == 2 ? 0 : -side(bInA.inZ(nx, ny, nz)) * b.halfZ;
    double leadX = bInA.x + bInA.outX(x, y, z);
    double leadY = bInA.y + bInA.outY(x, y, z);
    double leadZ = bInA.z + bInA.outZ(x, y, z);
    if (axes.isFaceOfA()) {
      ax = leadX - gap * nx;
      ay = leadY - gap * ny;
      az = leadZ - gap * nz;
      return outside(a, ax, ay, az) <= tolerance * tolerance;
    }
    double ux = half(a, edgeA, 0);
    double uy = half(a, edgeA, 1);
    double uz = half(a, edgeA, 2);
    x = half(b, edgeB, 0);
    y = half(b, edgeB, 1);
    z = half(b, edgeB, 2);
    double s =
        Segments.nearestOnFirst(
            ux,
            uy,
            uz,
            bInA.outX(x, y, z),
            bInA.outY(x, y, z),
            bInA.outZ(x, y, z),
            leadX - ax,
            leadY - ay,
            leadZ - az);
    ax += s * ux;
    ay += s * uy;
    az += s * uz;
    return holds(b, aInB, ax + gap * nx, ay + gap * ny, az + gap * nz, tolerance);
  }

  private double apart(PosedCore a, PosedCore b, double tolerance, Separation out) {
    nearest = Double.POSITIVE_INFINITY;
    searchCorners(a.core, b.core, bInA, false);
    searchCorners(b.core, a.core, aInB, true);
    double dx = bx - ax;
    double dy = by - ay;
    double dz = bz - az;
    double gapTimesDistance =
        bInA.x * dx
            + bInA.y * dy
            + bInA.z * dz
            - a.core.boxExtent(dx, dy, dz)
            - b.core.boxExtent(bInA.inX(dx, dy, dz), bInA.inY(dx, dy, dz), bInA.inZ(dx, dy, dz));
    if (nearest - gapTimesDistance > tolerance * Math.sqrt(nearest)) {
      searchEdges(a.core, b.core);
    }
    double distance = length(bx - ax, by - ay, bz - az);
    double scale = 1 / distance;
    return out.setIn(
        a, distance, ax, ay, az, scale * (bx - ax), scale * (by - ay), scale * (bz - az));
  }

  /** Offers the corner of the other box, whose frame is given, that is nearest to this box. */
  private void searchCorners(Core box, Core other, Frame frame, boolean swapped) {
    double least = nearest;
    int best = -1;
    for (int corner = 0; corner < 8; corner++) {
      double x = signed(other.halfX, corner);
      double y = signed(other.halfY, corner >> 1);
      double z = signed(other.halfZ, corner >> 2);
      double square = outside(box, frame, x, y, z);
      if (square < least) {
        least = square;
        best = corner;
      }
    }
    if (best >= 0) {
      double x = signed(other.halfX, best);
      double y = signed(other.halfY, best >> 1);
      double z = signed(other.halfZ, best >> 2);
      offer(box, frame, x, y, z, swapped);
    }
  }

  /** Two boxes that do not overlap always have a closest point on one of their 24 edges. */
  private void searchEdges(Core a, Core b) {
    nearest = Double.POSITIVE_INFINITY;
    searchEdges(a, b, bInA, false);
    searchEdges(b, a, aInB, true);
  }

  private void searchEdges(Core box, Core other, Frame frame, boolean swapped) {
    for (int edge = 0; edge < 12; edge++) {
      int axis = edge >> 2;
      double ux = half(other, axis, 0);
      double uy = half(other, axis, 1);
      double uz = half(other, axis, 2);
      double x = axis == 0 ? 0 : signed(other.halfX, edge);
      double y = axis == 1 ? 0 : signed(other.halfY, axis == 0 ? edge : edge >> 1);
      double z = axis == 2 ? 0 : signed(other.halfZ, edge >> 1);
      double t =
          BoxCapsule.nearestToBox(
              box,
              frame.x + frame.outX(x, y, z),
              frame.y + frame.outY(x, y, z),
              frame.z + frame.outZ(x, y, z),
              frame.outX(ux, uy, uz),
              frame.outY(ux, uy, uz),
              frame.outZ(ux, uy, uz));
      offer(box, frame, x + t * ux, y + t * uy, z + t * uz, swapped);
    }
  }

  /** Keeps a point of the other box, given in its own frame, if it is the nearest yet to this. */
  private void offer(Core box, Frame frame, double x, double y, double z, boolean swapped) {
    double px = frame.x + frame.outX(x, y, z);
    double py = frame.y + frame.outY(x, y, z);
    double pz = frame.z + frame.outZ(x, y, z);
    double square = outside(box, px, py, pz);
    if (square >= nearest) {
      return;
    }
    nearest = square;
    double qx = clamp(px, box.halfX);
    double qy = clamp(py, box.halfY);
    double qz = clamp(pz, box.halfZ);
    ax = swapped ? x : qx;
    ay = swapped ? y : qy;
    az = swapped ? z : qz;
    bx = swapped ? x + frame.inX(qx - px, qy - py, qz - pz) : px;
    by = swapped ? y + frame.inY(qx - px, qy - py, qz - pz) : py;
    bz = swapped ? z + frame.inZ(qx - px, qy - py, qz - pz) : pz;
  }

  private static boolean holds(Core box, Frame frame, double x, double y, double z, double slack) {
    return outside(box, frame, x, y, z) <= slack * slack;
  }

  private static double outside(Core box, Frame frame, double x, double y, double z) {
    return outside(
        box,
        frame.x + frame.outX(x, y, z),
        frame.y + frame.outY(x, y, z),
        frame.z + frame.outZ(x, y, z));
  }

  /** The squared distance from a box to a point in its frame. */
  private static double outside(Core box, double x, double y, double z) {
    return square(beyond(x, box.halfX), beyond(y, box.halfY), beyond(z, box.halfZ));
  }

  /** One component of half of the box's edge along an axis. */
  private static double half(Core box, int axis, int component) {
    return axis != component ? 0 : axis == 0 ? box.halfX : axis == 1 ? box.halfY : box.halfZ;
  }

  private static double signed(double half, int lowBit) {
    return (2 * (lowBit & 1) - 1) * half;
  }
}
