package io.nearmiss.geometry;

import java.util.ArrayList;
import java.util.List;

/**
 * The convex hull of some points, which may repeat or lie inside it. It may be flat: a point, a
 * segment or a polygon.
 */
public final class Hull extends Shape {
  private final List<Vector3> vertices;

  private Hull(List<Vector3> vertices) {
    super(farthest(vertices, Vector3.ZERO), Core.hull(vertices));
    this.vertices = vertices;
  }

  /**
   * The hull of the points x0, y0, z0, x1, y1, z1 and so on.
   *
   * @throws IllegalArgumentException if there is no point, or one is incomplete or not finite
   */
  public static Hull of(double... xyz) {
    Limits.wholePoints(xyz, 3);
    List<Vector3> vertices = new ArrayList<>();
    for (int i = 0; i < xyz.length; i += 3) {
      vertices.add(Limits.point("a point", new Vector3(xyz[i], xyz[i + 1], xyz[i + 2])));
    }
    return new Hull(List.copyOf(vertices));
  }

  /** The points as they were given. */
  public List<Vector3> vertices() {
    return vertices;
  }

  @Override
  double reachFrom(Vector3 point) {
    return farthest(vertices, point);
  }

  static double farthest(List<Vector3> vertices, Vector3 from) {
    return vertices.stream().mapToDouble(vertex -> vertex.minus(from).length()).max().orElseThrow();
  }

  @Override
  public String toString() {
    return "Hull" + vertices;
  }
}
