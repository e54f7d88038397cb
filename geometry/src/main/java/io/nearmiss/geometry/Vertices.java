package io.nearmiss.geometry;

/**
 * The queries of {@link Proximity} for the convex hulls of plain arrays of world coordinates, with
 * no shape to build. Points may come in any order. A query reads every point several times, so a
 * large set that is queried often is better made a {@link Hull}.
 *
 * <p>An array that is empty, or has a point that is incomplete or not finite, is refused with an
 * IllegalArgumentException.
 */
public final class Vertices {
  /** Polygons given as x0, y0, x1, y1 and so on. Depth is within their plane, where z is 0. */
  public static final Vertices XY = new Vertices(2);

  /** Polytopes given as x0, y0, z0, x1, y1, z1 and so on. */
  public static final Vertices XYZ = new Vertices(3);

  private enum Query {
    SIGNED_DISTANCE,
    DISTANCE
  }

  private final int dimensions;

  private Vertices(int dimensions) {
    this.dimensions = dimensions;
  }

  /** The gap, or minus the depth of penetration. */
  public double signedDistance(double[] a, double[] b, Separation out, Workspace workspace) {
    return measure(Query.SIGNED_DISTANCE, a, b, out, workspace);
  }

  /** The same, in a new workspace. */
  public double signedDistance(double[] a, double[] b, Separation out) {
    return signedDistance(a, b, out, new Workspace());
  }

  /** The gap; on overlap exactly 0, with both points on one common point. */
  public double distance(double[] a, double[] b, Separation out, Workspace workspace) {
    return measure(Query.DISTANCE, a, b, out, workspace);
  }

  /** The same, in a new workspace. */
  public double distance(double[] a, double[] b, Separation out) {
    return distance(a, b, out, new Workspace());
  }

  /** The depth of penetration along the normal in {@code out}, or 0 if there is none. */
  public double penetration(double[] a, double[] b, Separation out, Workspace workspace) {
    return Math.max(0, -signedDistance(a, b, out, workspace));
  }

  /** The same, in a new workspace. */
  public double penetration(double[] a, double[] b, Separation out) {
    return penetration(a, b, out, new Workspace());
  }

  /** Whether the hulls touch or overlap. It stops as soon as it knows. */
  public boolean overlaps(double[] a, double[] b, Workspace workspace) {
    ShapeSolver solver = workspace.acquire();
    try {
      return solver.convex.isWithin(
          solver.arrayA.hold(a, dimensions), solver.arrayB.hold(b, dimensions), 0);
    } finally {
      workspace.release();
    }
  }

  /** The same, in a new workspace. */
  public boolean overlaps(double[] a, double[] b) {
    return overlaps(a, b, new Workspace());
  }

  private double measure(Query query, double[] a, double[] b, Separation out, Workspace workspace) {
    ShapeSolver solver = workspace.acquire();
    try {
      PosedCore first = solver.arrayA.hold(a, dimensions);
      PosedCore second = solver.arrayB.hold(b, dimensions);
      return query == Query.DISTANCE
          ? solver.convex.distance(first, second, out)
          : solver.convex.signedDistance(first, second, out);
    } finally {
      workspace.release();
    }
  }
}
