package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.side;

/**
 * A box and a cylinder whose axis is askew to all of the box's faces.
 *
 * <p>The signed distance is the greatest gap along any direction. The best direction is the normal
 * of a face or a cap, or it leads from a corner to the side or a rim, or from an edge to the side
 * or a rim. Only the last needs a root to be found. The answer stands only if its two points lie on
 * the shapes, so ties and near ties are left to the general search.
 *
 * <p>All is in the box's frame, mirrored so that the cylinder's axis u has positive components. The
 * cylinder's centre is c, and directions lead from the box to the cylinder.
 */
final class BoxCylinder {
  /** An axis with a smaller component is as good as parallel to a face, where many points tie. */
  private static final double ASKEW = 1e-4;

  /** How far from its shape a point may be, as a share of the pair's size. */
  private static final double ON_SHAPE = 1e-11;

  /** Newton's method has converged once a step is this small a share: the error is its square. */
  private static final double LAST_STEP = 1e-7;

  private static final int MOST_STEPS = 64;

  // What the best direction starts from. An edge is known by its axis: 0, 1 or 2.
  private static final int FACE = 3;
  private static final int CORNER = 4;

  private double cx;
  private double cy;
  private double cz;
  private double ux;
  private double uy;
  private double uz;
  private double hx;
  private double hy;
  private double hz;
  private double radius;
  private double halfLength;

  /** False once a direction could not be found, so that the best may have been missed. */
  private boolean sure;

  // The best direction so far.
  private double gap;
  private double nx;
  private double ny;
  private double nz;
  private int feature;
  private boolean toSide;

  // The box's point for it.
  private double px;
  private double py;
  private double pz;

  /** Fills {@code out} and returns true, unless the pair is one for the general search. */
  boolean solve(PosedCore box, PosedCore cylinder, Separation out) {
    double axisX = box.inX(cylinder.xz, cylinder.yz, cylinder.zz);
    double axisY = box.inY(cylinder.xz, cylinder.yz, cylinder.zz);
    double axisZ = box.inZ(cylinder.xz, cylinder.yz, cylinder.zz);
    ux = Math.abs(axisX);
    uy = Math.abs(axisY);
    uz = Math.abs(axisZ);
    if (ux < ASKEW || uy < ASKEW || uz < ASKEW) {
      return false;
    }
    double mirrorX = Math.copySign(1, axisX);
    double mirrorY = Math.copySign(1, axisY);
    double mirrorZ = Math.copySign(1, axisZ);
    double dx = cylinder.x - box.x;
    double dy = cylinder.y - box.y;
    double dz = cylinder.z - box.z;
    cx = mirrorX * box.inX(dx, dy, dz);
    cy = mirrorY * box.inY(dx, dy, dz);
    cz = mirrorZ * box.inZ(dx, dy, dz);
    hx = box.core.halfX;
    hy = box.core.halfY;
    hz = box.core.halfZ;
    radius = cylinder.core.halfX;
    halfLength = cylinder.core.halfZ;
    if (!search(ON_SHAPE * (box.reach + cylinder.reach + Scalars.length(dx, dy, dz)))) {
      return false;
    }
    out.setIn(
        box,
        gap,
        mirrorX * px,
        mirrorY * py,
        mirrorZ * pz,
        mirrorX * nx,
        mirrorY * ny,
        mirrorZ * nz);
    return true;
  }

  /** A gap whose points are on the shapes is the distance. A depth must beat all the others. */
  private boolean search(double tolerance) {
    double acrossX = Math.sqrt(uy * uy + uz * uz);
    double acrossY = Math.sqrt(uz * uz + ux * ux);
    double acrossZ = Math.sqrt(ux * ux + uy * uy);
    gap = Double.NEGATIVE_INFINITY;
    offer(Math.abs(cx) - hx - halfLength * ux - radius * acrossX, side(cx), 0, 0, FACE, false);
    offer(Math.abs(cy) - hy - halfLength * uy - radius * acrossY, 0, side(cy), 0, FACE, false);
    offer(Math.abs(cz) - hz - halfLength * uz - radius * acrossZ, 0, 0, side(cz), FACE, false);
    double along = cx * ux + cy * uy + cz * uz;
    double cap = side(along);
    offer(
        Math.abs(along) - (hx * ux + hy * uy + hz * uz) - halfLength,
        cap * ux,
        cap * uy,
        cap * uz,
        CORNER,
        false);
    if (gap > 0 && locate(tolerance)) {
      return true;
    }
    sure = true;
    for (int corner = 0; corner < 8; corner++) {
      tryCorner(((corner & 1) << 1) - 1, (corner & 2) - 1, ((corner & 4) >> 1) - 1);
    }
    if (sure && gap > 0 && locate(tolerance)) {
      return true;
    }
    tryEdges(0, cy, cz, hy, hz, uy / acrossX, uz / acrossX, ux, acrossX);
    tryEdges(1, cz, cx, hz, hx, uz / acrossY, ux / acrossY, uy, acrossY);
    tryEdges(2, cx, cy, hx, hy, ux / acrossZ, uy / acrossZ, uz, acrossZ);
    return sure && locate(tolerance);
  }

  /** A direction from a corner counts only if that corner is the farthest along it. */
  private void tryCorner(double signX, double signY, double signZ) {
    double x = cx - signX * hx;
    double y = cy - signY * hy;
    double z = cz - signZ * hz;
    double along = x * ux + y * uy + z * uz;
    x -= along * ux;
    y -= along * uy;
    z -= along * uz;
    double toAxis = Scalars.length(x, y, z);
    double pastSide = toAxis - radius;
    double pastCap = Math.abs(along) - halfLength;
    if (toAxis <= ASKEW * Math.abs(along)) {
      // From a corner on the axis, the way to the side is lost in rounding.
      sure = false;
    } else if (pastSide > 0 && pastCap > 0) {
      double endways = Math.copySign(pastCap * toAxis, along);
      x = pastSide * x + endways * ux;
      y = pastSide * y + endways * uy;
      z = pastSide * z + endways * uz;
      if (signX * x >= 0 && signY * y >= 0 && signZ * z >= 0) {
        double distance = Math.sqrt(pastSide * pastSide + pastCap * pastCap);
        double scale = 1 / (distance * toAxis);
        offer(distance, scale * x, scale * y, scale * z, CORNER, false);
      }
    } else if (pastSide > gap && signX * x >= 0 && signY * y >= 0 && signZ * z >= 0) {
      offer(pastSide, x / toAxis, y / toAxis, z / toAxis, CORNER, false);
    }
  }

  /**
   * Tries the four edges along one axis. Seen along it, the box is a rectangle with axes j and k,
   * the cylinder's axis points along the unit vector m, and a rim is an ellipse whose long axis is
   * along w = (-mk, mj).
   *
   * @param along the component of u along the edges
   * @param across the length of the rest of u
   */
  private void tryEdges(
      int axis,
      double cj,
      double ck,
      double hj,
      double hk,
      double mj,
      double mk,
      double along,
      double across) {
    double cw = ck * mj - cj * mk;
    double way = side(cw);
    offerSquareTo(axis, Math.abs(cw) - hj * mk - hk * mj - radius, -way * mk, way * mj, true);

    // Directions m + t w meet one rim, and their opposites the other. As t rises they pass three
    // edges in turn. Both shapes are symmetric, so a stretch that points away from c is never best.
    double lowT = -mk / mj;
    double highT = mj / mk;
    for (double rim = -1; rim <= 1; rim += 2) {
      for (int stretch = 0; stretch < 3; stretch++) {
        double firstEnd = rim * (stretch == 0 ? -cw : stretch == 1 ? cj : ck);
        double lastEnd = rim * (stretch == 0 ? cj : stretch == 1 ? ck : cw);
        if (firstEnd < 0 && lastEnd < 0) {
          continue;
        }
        double j = rim * cj - (stretch == 2 ? -hj : hj);
        double k = rim * ck - (stretch == 0 ? -hk : hk);
        double x = k * mj - j * mk;
        double y = j * mj + k * mk - halfLength * across;
        double from = stretch == 0 ? Double.NEGATIVE_INFINITY : stretch == 1 ? lowT : highT;
        double to = stretch == 0 ? lowT : stretch == 1 ? highT : Double.POSITIVE_INFINITY;
        double t =
            x < 0
                ? -bestSlope(-x, y, along, across, -to, -from)
                : bestSlope(x, y, along, across, from, to);
        if (!Double.isNaN(t)) {
          double scale = 1 / Math.sqrt(1 + t * t);
          double room = scale * (t * x + y - radius * Math.sqrt(t * t + along * along));
          offerSquareTo(
              axis, room, rim * scale * (mj - t * mk), rim * scale * (mk + t * mj), false);
        }
      }
    }
  }

  /**
   * The t within a range at which the direction (t, 1) gives a greatest gap to a rim's ellipse at
   * (x, y), where x is not negative; NaN if there is none. It is where {@code y t + r across² t /
   * sqrt(t² + along²)} first rises to x. That is concave from 0 on, so Newton's method climbs to it
   * from below and never steps past it.
   */
  private double bestSlope(
      double x, double y, double along, double across, double from, double to) {
    double bend = radius * across * across;
    double t = from > 0 ? from : 0;
    for (int step = 0; t <= to; step++) {
      double inverse = 1 / Math.sqrt(t * t + along * along);
      double shortfall = x - t * (y + bend * inverse);
      double rise = y + bend * along * along * inverse * inverse * inverse;
      if (rise <= 0 || (shortfall < 0 && step == 0)) {
        break;
      }
      double advance = shortfall / rise;
      t += advance;
      if (advance <= LAST_STEP * t) {
        return t <= to ? t : Double.NaN;
      }
      if (step == MOST_STEPS) {
        sure = false;
        break;
      }
    }
    return Double.NaN;
  }

  private void offerSquareTo(int axis, double room, double j, double k, boolean toSide) {
    offer(
        room,
        axis == 0 ? 0 : axis == 1 ? k : j,
        axis == 0 ? j : axis == 1 ? 0 : k,
        axis == 0 ? k : axis == 1 ? j : 0,
        axis,
        toSide);
  }

  private void offer(double room, double x, double y, double z, int feature, boolean toSide) {
    if (room > gap) {
      gap = room;
      nx = x;
      ny = y;
      nz = z;
      this.feature = feature;
      this.toSide = toSide;
    }
  }

  /**
   * Finds the box's point for the best direction, and says whether both points are on the shapes.
   */
  private boolean locate(double tolerance) {
    px = Math.copySign(hx, nx);
    py = Math.copySign(hy, ny);
    pz = Math.copySign(hz, nz);
    if (feature != CORNER) {
      slideToCylinder();
    }
    double x = px + gap * nx - cx;
    double y = py + gap * ny - cy;
    double z = pz + gap * nz - cz;
    double along = x * ux + y * uy + z * uz;
    return Math.abs(px) <= hx + tolerance
        && Math.abs(py) <= hy + tolerance
        && Math.abs(pz) <= hz + tolerance
        && Math.abs(along) <= halfLength + tolerance
        && Scalars.length(x - along * ux, y - along * uy, z - along * uz) <= radius + tolerance;
  }

  /** Moves the box's point along its edge or face, to where the cylinder is nearest. */
  private void slideToCylinder() {
    double along = nx * ux + ny * uy + nz * uz;
    double x = nx - along * ux;
    double y = ny - along * uy;
    double z = nz - along * uz;
    double scale = radius / Scalars.length(x, y, z);
    x = cx - scale * x - gap * nx;
    y = cy - scale * y - gap * ny;
    z = cz - scale * z - gap * nz;
    double height = -Math.copySign(halfLength, along);
    if (toSide) {
      // The edge crosses a line of the side, as seen along the edge.
      double vx = feature == 0 ? 0 : ux;
      double vy = feature == 1 ? 0 : uy;
      double vz = feature == 2 ? 0 : uz;
      height = ((px - x) * vx + (py - y) * vy + (pz - z) * vz) / Scalars.square(vx, vy, vz);
    }
    px = feature == FACE || feature == 0 ? x + height * ux : px;
    py = feature == FACE || feature == 1 ? y + height * uy : py;
    pz = feature == FACE || feature == 2 ? z + height * uz : pz;
  }
}
