package io.nearmiss.geometry;

/** Finds which of two boxes' 15 separating axes has the widest gap. */
final class SeparatingAxes {
  private static final int FACE = -1;
  private static final int CORNER = -2;

  /** Negative if the boxes overlap. */
  double gap;

  // The unit axis, from the first box to the second, in the first one's frame.
  double nx;
  double ny;
  double nz;

  // For an axis square to two edges, the axis that each box's edge runs along; else negative.
  int edgeA;
  int edgeB;

  /** The gap to beat, squared with its sign kept, so that only the winner needs a square root. */
  private double toBeat;

  boolean isFaceOfA() {
    return edgeA == FACE;
  }

  boolean isFaceOfB() {
    return edgeB == FACE;
  }

  /** A face wins over edges that beat it by less than the tolerance. */
  void findWidest(Core a, Core b, Frame bInA, Frame aInB, double tolerance) {
    gap = Double.NEGATIVE_INFINITY;
    int faceA = widestFace(a, b, bInA);
    int faceB = widestFace(b, a, aInB);
    edgeA = faceB < 0 ? FACE : CORNER;
    edgeB = faceB < 0 ? CORNER : FACE;
    toBeat = (gap + tolerance) * Math.abs(gap + tolerance);

    Frame f = bInA;
    tryEdges(0, b, f.y, f.z, a.halfY, a.halfZ, f.yx, f.yy, f.yz, f.zx, f.zy, f.zz);
    tryEdges(1, b, f.z, f.x, a.halfZ, a.halfX, f.zx, f.zy, f.zz, f.xx, f.xy, f.xz);
    tryEdges(2, b, f.x, f.y, a.halfX, a.halfY, f.xx, f.xy, f.xz, f.yx, f.yy, f.yz);

    if (isFaceOfA()) {
      point(f, faceA == 0 ? 1 : 0, faceA == 1 ? 1 : 0, faceA == 2 ? 1 : 0, 1);
      return;
    }
    int axisB = isFaceOfB() ? faceB : edgeB;
    double x = axisB == 0 ? f.xx : axisB == 1 ? f.xy : f.xz;
    double y = axisB == 0 ? f.yx : axisB == 1 ? f.yy : f.yz;
    double z = axisB == 0 ? f.zx : axisB == 1 ? f.zy : f.zz;
    if (isFaceOfB()) {
      point(f, x, y, z, 1);
      return;
    }
    double crossX = edgeA == 0 ? 0 : edgeA == 1 ? z : -y;
    double crossY = edgeA == 1 ? 0 : edgeA == 2 ? x : -z;
    double crossZ = edgeA == 2 ? 0 : edgeA == 0 ? y : -x;
    point(f, crossX, crossY, crossZ, 1 / Scalars.length(crossX, crossY, crossZ));
    gap = Scalars.side(toBeat) * Math.sqrt(Math.abs(toBeat));
  }

  private void point(Frame towards, double x, double y, double z, double scale) {
    scale *= Scalars.side(towards.x * x + towards.y * y + towards.z * z);
    nx = scale * x;
    ny = scale * y;
    nz = scale * z;
  }

  /** The axis of the box's face that widens the gap most, or -1 if none does. */
  private int widestFace(Core box, Core other, Frame f) {
    double alongX = Math.abs(f.x) - box.halfX - other.boxExtent(f.xx, f.xy, f.xz);
    double alongY = Math.abs(f.y) - box.halfY - other.boxExtent(f.yx, f.yy, f.yz);
    double alongZ = Math.abs(f.z) - box.halfZ - other.boxExtent(f.zx, f.zy, f.zz);
    double widest = Math.max(alongX, Math.max(alongY, alongZ));
    if (widest <= gap) {
      return -1;
    }
    gap = widest;
    return widest == alongX ? 0 : widest == alongY ? 1 : 2;
  }

  /**
   * Tries one edge of the first box against the three of the second, in the plane (u, v) square to
   * it. The minors equal the rotation's remaining row, but worked out anew they stay accurate for
   * nearly parallel edges, whose axis is very short.
   */
  private void tryEdges(
      int edge,
      Core b,
      double centreU,
      double centreV,
      double halfU,
      double halfV,
      double u0,
      double u1,
      double u2,
      double v0,
      double v1,
      double v2) {
    double minor0 = Math.abs(u1 * v2 - u2 * v1);
    double minor1 = Math.abs(u0 * v2 - u2 * v0);
    double minor2 = Math.abs(u0 * v1 - u1 * v0);
    tryEdge(edge, 0, u0, v0, centreU, centreV, halfU, halfV, b.halfY * minor2 + b.halfZ * minor1);
    tryEdge(edge, 1, u1, v1, centreU, centreV, halfU, halfV, b.halfX * minor2 + b.halfZ * minor0);
    tryEdge(edge, 2, u2, v2, centreU, centreV, halfU, halfV, b.halfX * minor1 + b.halfY * minor0);
  }

  private void tryEdge(
      int ofA,
      int ofB,
      double u,
      double v,
      double centreU,
      double centreV,
      double halfU,
      double halfV,
      double widthB) {
    double along =
        Math.abs(centreV * u - centreU * v) - halfU * Math.abs(v) - halfV * Math.abs(u) - widthB;
    double square = u * u + v * v;
    if (along * Math.abs(along) > toBeat * square && square > Limits.SMALLEST) {
      toBeat = along * Math.abs(along) / square;
      edgeA = ofA;
      edgeB = ofB;
    }
  }
}
