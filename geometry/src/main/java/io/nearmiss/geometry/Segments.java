package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.clampedRatio;
import static io.nearmiss.geometry.Scalars.square;

/**
 * Closest points on segments and lines, which may be parallel or of no length. A point that is not
 * finite is refused with an IllegalArgumentException.
 */
public final class Segments {
  /** The square of a sine that rounding alone could give two parallel directions. */
  private static final double PARALLEL = 1e-30;

  /**
   * The closest points of two segments or lines. A parameter is 0 at {@code from} and 1 at {@code
   * to}.
   */
  public record ClosestPoints(
      double squaredDistance,
      Vector3 pointA,
      Vector3 pointB,
      double parameterA,
      double parameterB) {}

  private Segments() {}

  /** The point of a segment that is nearest to the given point. */
  public static Vector3 closestPoint(Vector3 point, Vector3 from, Vector3 to) {
    requirePoints(point, from, to);
    return pointAt(from, to, withinSegment(parameterOf(point, from, to)));
  }

  /** The closest points of two segments. For parallel ones, the middle of the part they share. */
  public static ClosestPoints between(Vector3 fromA, Vector3 toA, Vector3 fromB, Vector3 toB) {
    requirePoints(fromA, toA, fromB, toB);
    Vector3 u = toA.minus(fromA).times(0.5);
    Vector3 v = toB.minus(fromB).times(0.5);
    Vector3 d = fromB.minus(fromA).plus(v).minus(u);
    double s =
        (1 + nearestOnFirst(u.x(), u.y(), u.z(), v.x(), v.y(), v.z(), d.x(), d.y(), d.z())) / 2;
    double t = withinSegment(parameterOf(pointAt(fromA, toA, s), fromB, toB));
    return closest(pointAt(fromA, toA, s), pointAt(fromB, toB, t), s, t);
  }

  /**
   * The closest points of two endless lines, each through two points. For parallel ones, {@code
   * fromA} and the point across from it. A line through two equal points is that point.
   */
  public static ClosestPoints betweenLines(Vector3 fromA, Vector3 toA, Vector3 fromB, Vector3 toB) {
    requirePoints(fromA, toA, fromB, toB);
    Vector3 u = toA.minus(fromA);
    Vector3 v = toB.minus(fromB);
    Vector3 normal = u.cross(v);
    double s = 0;
    if (normal.dot(normal) > PARALLEL * u.dot(u) * v.dot(v)) {
      s = fromB.minus(fromA).cross(v).dot(normal) / normal.dot(normal);
    } else if (v.dot(v) == 0) {
      s = parameterOf(fromB, fromA, toA);
    }
    double t = parameterOf(pointAt(fromA, toA, s), fromB, toB);
    return closest(pointAt(fromA, toA, s), pointAt(fromB, toB, t), s, t);
  }

  /**
   * The s at which {@code s u} is nearest to {@code d + t v}, where s and t are from -1 to 1. Cross
   * products keep the digits that the textbook's dot products lose on nearly parallel segments.
   */
  static double nearestOnFirst(
      double ux,
      double uy,
      double uz,
      double vx,
      double vy,
      double vz,
      double dx,
      double dy,
      double dz) {
    double uu = square(ux, uy, uz);
    double vv = square(vx, vy, vz);
    double uv = ux * vx + uy * vy + uz * vz;
    double ud = ux * dx + uy * dy + uz * dz;
    double nx = uy * vz - uz * vy;
    double ny = uz * vx - ux * vz;
    double nz = ux * vy - uy * vx;
    double nn = square(nx, ny, nz);
    if (nn <= PARALLEL * uu * vv) {
      return (clampedRatio(ud - uv, uu) + clampedRatio(ud + uv, uu)) / 2;
    }
    double s =
        clampedRatio(
            (dy * vz - dz * vy) * nx + (dz * vx - dx * vz) * ny + (dx * vy - dy * vx) * nz, nn);
    double along = s * uv - (vx * dx + vy * dy + vz * dz);
    return Math.abs(along) <= vv ? s : clampedRatio(along < 0 ? ud - uv : ud + uv, uu);
  }

  private static void requirePoints(Vector3... points) {
    for (Vector3 point : points) {
      Limits.point("a point", point);
    }
  }

  private static double parameterOf(Vector3 point, Vector3 from, Vector3 to) {
    Vector3 edge = to.minus(from);
    double square = edge.dot(edge);
    return square == 0 ? 0 : point.minus(from).dot(edge) / square;
  }

  private static double withinSegment(double parameter) {
    return Math.max(0, Math.min(1, parameter));
  }

  private static Vector3 pointAt(Vector3 from, Vector3 to, double parameter) {
    return parameter == 1 ? to : from.plus(to.minus(from).times(parameter));
  }

  private static ClosestPoints closest(Vector3 a, Vector3 b, double s, double t) {
    Vector3 gap = b.minus(a);
    return new ClosestPoints(gap.dot(gap), a, b, s, t);
  }
}
