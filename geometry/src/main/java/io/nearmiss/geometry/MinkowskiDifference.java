package io.nearmiss.geometry;

import java.util.Arrays;

/**
 * The Minkowski difference of two cores, A - B, in A's frame, and the support points found on it so
 * far. It holds the origin exactly when the cores overlap.
 */
final class MinkowskiDifference {
  /** A point of the difference, and the point of A that it came from. */
  static final class Vertex {
    double x;
    double y;
    double z;
    double ax;
    double ay;
    double az;

    double dot(double dx, double dy, double dz) {
      return x * dx + y * dy + z * dz;
    }
  }

  private static final double POLYTOPE_TOLERANCE = 2e-12;
  private static final double CURVED_TOLERANCE = 5e-7;
  private static final double FINEST_CURVED_TOLERANCE = 1e-9;
  private static final double TOUCHING = 1e-11;
  private static final double COORDINATE_ROUNDING = 2e-15;

  final Frame bInA = new Frame();

  /** At least the distance from the origin to any point, before {@link #thicken}. */
  double scale;

  /** How near its two bounds must come for a search to end. */
  double tolerance;

  /** The gap or thickness that rounding alone could make. */
  double touching;

  private Core a = Core.NOTHING;
  private Core b = Core.NOTHING;
  private Vertex[] vertices = {};
  private int count;
  private final double[] point = new double[3];
  private final double[] thickenings = new double[6];
  private int thickeningsEnd;

  void reset(PosedCore first, PosedCore second) {
    a = first.core;
    b = second.core;
    bInA.setRelative(first, second);
    count = 0;
    thickeningsEnd = 0;
    scale = Limits.SMALLEST + first.reach + second.reach + Scalars.length(bInA.x, bInA.y, bInA.z);
    tolerance = POLYTOPE_TOLERANCE * scale;
    if (isCurved()) {
      double smaller = Math.min(girth(first), girth(second));
      tolerance = Math.max(CURVED_TOLERANCE * smaller, FINEST_CURVED_TOLERANCE * scale);
    }
    touching =
        TOUCHING * scale
            + COORDINATE_ROUNDING * (Math.abs(first.x) + Math.abs(first.y) + Math.abs(first.z));
  }

  private static double girth(PosedCore part) {
    Core core = part.core;
    return core.kind == Core.Kind.CYLINDER
        ? Math.min(core.halfX, core.halfZ)
        : part.reach + core.radius;
  }

  boolean isCurved() {
    return a.isCurved() || b.isCurved();
  }

  /** Sweeps a flat difference both ways along a unit normal, so far that no way out lies there. */
  void thicken(double nx, double ny, double nz) {
    thickenings[thickeningsEnd++] = 2 * scale * nx;
    thickenings[thickeningsEnd++] = 2 * scale * ny;
    thickenings[thickeningsEnd++] = 2 * scale * nz;
  }

  Vertex vertex(int index) {
    return vertices[index];
  }

  /** Adds the farthest point along a direction, and returns its index. */
  int support(double dx, double dy, double dz) {
    if (count == vertices.length) {
      grow();
    }
    Vertex vertex = vertices[count];
    double[] point = this.point;
    a.support(dx, dy, dz, point);
    double ax = point[0];
    double ay = point[1];
    double az = point[2];
    Frame frame = bInA;
    b.support(-frame.inX(dx, dy, dz), -frame.inY(dx, dy, dz), -frame.inZ(dx, dy, dz), point);
    vertex.ax = ax;
    vertex.ay = ay;
    vertex.az = az;
    vertex.x = ax - frame.x - frame.outX(point[0], point[1], point[2]);
    vertex.y = ay - frame.y - frame.outY(point[0], point[1], point[2]);
    vertex.z = az - frame.z - frame.outZ(point[0], point[1], point[2]);
    if (thickeningsEnd > 0) {
      addThickness(vertex, dx, dy, dz);
    }
    return count++;
  }

  private void addThickness(Vertex vertex, double dx, double dy, double dz) {
    for (int i = 0; i < thickeningsEnd; i += 3) {
      double side =
          Scalars.side(thickenings[i] * dx + thickenings[i + 1] * dy + thickenings[i + 2] * dz);
      vertex.x += side * thickenings[i];
      vertex.y += side * thickenings[i + 1];
      vertex.z += side * thickenings[i + 2];
    }
  }

  private void grow() {
    vertices = Arrays.copyOf(vertices, Math.max(8, 2 * count));
    for (int i = count; i < vertices.length; i++) {
      vertices[i] = new Vertex();
    }
  }
}
