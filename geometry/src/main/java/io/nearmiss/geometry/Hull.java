package io.nearmiss.geometry;

import java.util.ArrayList;
import java.util.List;

/**
 * The convex hull of some points, which may repeat or lie inside it. It may be flat: a point, a
 * segment or a polygon.
 */
public final class Hull extends Shape {
  private final List<Vector3> points;

  private Hull(List<Vector3> points) {
    super(Vector3.ZERO.farthestOf(points), Core.hull(points));
    this.points = points;
  }

  /**
   * The hull of the points x0, y0, z0, x1, y1, z1 and so on.
   *
   * @throws IllegalArgumentException if there is no point, or one is incomplete or not finite
   */
  public static Hull of(double... xyz) {
    Limits.wholePoints(xyz, 3);
    List<Vector3> points = new ArrayList<>();
    for (int i = 0; i < xyz.length; i += 3) {
      points.add(new Vector3(xyz[i], xyz[i + 1], xyz[i + 2]));
    }
    return of(points);
  }

  /**
   * The hull of the points, which are copied.
   *
   * @throws IllegalArgumentException if there is no point, or one is not finite
   */
  public static Hull of(List<Vector3> points) {
    Limits.somePoints(points.size());
    points.forEach(point -> Limits.point("a point", point));
    return new Hull(List.copyOf(points));
  }

  /** The points as they were given, inner ones included. The list cannot be changed. */
  public List<Vector3> points() {
    return points;
  }

  @Override
  double reachFrom(Vector3 point) {
    return point.farthestOf(points);
  }

  @Override
  public String toString() {
    return "Hull" + points;
  }
}
