package io.nearmiss.geometry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A convex part as the solvers see it: a core about its own centre, grown by a radius. A sphere is
 * a point and a capsule is a segment, which makes both exact.
 */
final class Core {
  /** In the order in which a pair is put before it is solved. */
  enum Kind {
    BOX,
    CYLINDER,
    HULL,
    CUSTOM,
    SEGMENT,
    POINT
  }

  private static final SupportFunction CENTRE =
      (dx, dy, dz, out) -> {
        out[0] = 0;
        out[1] = 0;
        out[2] = 0;
      };

  /** What scratch holds before its first use. */
  static final Core NOTHING = rounded(0, Vector3.ZERO, Vector3.ZERO);

  final Kind kind;
  final double radius;

  /** At least the distance from the centre to the core's farthest point. */
  final double reach;

  /** Half of a box's size or of a segment; a cylinder's radius, radius again and half length. */
  final double halfX;

  final double halfY;
  final double halfZ;

  /** The core's frame in the frame of the whole shape. */
  final Transform placement;

  final boolean shifted;
  final boolean turned;

  private final @Nullable SupportTable table;
  private final SupportFunction function;

  private Core(
      Kind kind,
      double radius,
      double reach,
      Vector3 half,
      Transform placement,
      @Nullable SupportTable table,
      SupportFunction function) {
    this.kind = kind;
    this.radius = radius;
    this.reach = reach;
    this.halfX = half.x();
    this.halfY = half.y();
    this.halfZ = half.z();
    this.placement = placement;
    this.shifted = placement.x() != 0 || placement.y() != 0 || placement.z() != 0;
    this.turned = placement.qx() != 0 || placement.qy() != 0 || placement.qz() != 0;
    this.table = table;
    this.function = function;
  }

  static Core rounded(double radius, Vector3 from, Vector3 to) {
    Vector3 half = to.minus(from).times(0.5);
    boolean point = half.length() < Limits.SMALLEST;
    return new Core(
        point ? Kind.POINT : Kind.SEGMENT,
        radius,
        half.length(),
        point ? Vector3.ZERO : half,
        at(from.plus(half)),
        null,
        CENTRE);
  }

  static Core box(Vector3 half) {
    return new Core(Kind.BOX, 0, half.length(), half, Transform.IDENTITY, null, CENTRE);
  }

  static Core cylinder(double radius, double halfLength) {
    Vector3 half = new Vector3(radius, radius, halfLength);
    double reach = StrictMath.hypot(radius, halfLength);
    return new Core(Kind.CYLINDER, 0, reach, half, Transform.IDENTITY, null, CENTRE);
  }

  static Core hull(List<Vector3> vertices) {
    Vector3 centre =
        vertices.stream().reduce(Vector3.ZERO, Vector3::plus).times(1.0 / vertices.size());
    SupportTable table = new SupportTable(vertices.stream().map(v -> v.minus(centre)).toList());
    double reach = centre.farthestOf(vertices);
    return new Core(Kind.HULL, 0, reach, Vector3.ZERO, at(centre), table, CENTRE);
  }

  static Core custom(SupportFunction function) {
    Vector3 high = extremes(function, 1);
    Vector3 low = extremes(function, -1);
    Vector3 centre = high.plus(low).times(0.5);
    SupportFunction centred =
        (dx, dy, dz, out) -> {
          function.support(dx, dy, dz, out);
          Limits.point("a support point", out[0], out[1], out[2]);
          out[0] -= centre.x();
          out[1] -= centre.y();
          out[2] -= centre.z();
        };
    double reach = high.minus(centre).length();
    return new Core(Kind.CUSTOM, 0, reach, Vector3.ZERO, at(centre), null, centred);
  }

  /** A set that changes from query to query, so that its user must set the posed core's reach. */
  static Core changing(SupportFunction function, boolean curved) {
    Kind kind = curved ? Kind.CUSTOM : Kind.HULL;
    return new Core(kind, 0, 0, Vector3.ZERO, Transform.IDENTITY, null, function);
  }

  private static Vector3 extremes(SupportFunction function, double side) {
    double[] point = new double[3];
    function.support(side, 0, 0, point);
    double x = point[0];
    function.support(0, side, 0, point);
    double y = point[1];
    function.support(0, 0, side, point);
    return Limits.point("a support point", new Vector3(x, y, point[2]));
  }

  private static Transform at(Vector3 centre) {
    return Transform.at(centre.x(), centre.y(), centre.z());
  }

  Core movedBy(Transform move) {
    Vector3 half = new Vector3(halfX, halfY, halfZ);
    Transform moved = move.compose(placement);
    if (isRounded()) {
      // Turning the segment now spares every later pose a second rotation.
      return new Core(kind, radius, reach, move.rotate(half), at(moved.position()), null, CENTRE);
    }
    return new Core(kind, radius, reach, half, moved, table, function);
  }

  Vector3 centre() {
    return placement.position();
  }

  boolean isRounded() {
    return kind == Kind.SEGMENT || kind == Kind.POINT;
  }

  /** Whether the core may have endlessly many support points, so that a search only converges. */
  boolean isCurved() {
    return kind == Kind.CYLINDER || kind == Kind.CUSTOM;
  }

  /** Writes the core's farthest point along a direction, both in the core's own frame. */
  void support(double dx, double dy, double dz, double[] out) {
    if (table != null) {
      table.support(dx, dy, dz, out);
    } else if (kind == Kind.BOX) {
      out[0] = dx < 0 ? -halfX : halfX;
      out[1] = dy < 0 ? -halfY : halfY;
      out[2] = dz < 0 ? -halfZ : halfZ;
    } else if (kind == Kind.CYLINDER) {
      double across = dx * dx + dy * dy;
      double scale = across >= Double.MIN_NORMAL ? halfX / Math.sqrt(across) : 0;
      out[0] = scale * dx;
      out[1] = scale * dy;
      out[2] = dz < 0 ? -halfZ : halfZ;
    } else if (kind == Kind.SEGMENT) {
      double side = dx * halfX + dy * halfY + dz * halfZ < 0 ? -1 : 1;
      out[0] = side * halfX;
      out[1] = side * halfY;
      out[2] = side * halfZ;
    } else {
      function.support(dx, dy, dz, out);
    }
  }

  double boxExtent(double dx, double dy, double dz) {
    return Math.abs(dx) * halfX + Math.abs(dy) * halfY + Math.abs(dz) * halfZ;
  }

  /** The greatest dot product of a direction with a point of the core, in the core's own frame. */
  double extent(double dx, double dy, double dz) {
    if (table != null) {
      return table.extent(dx, dy, dz);
    }
    if (kind == Kind.BOX) {
      return boxExtent(dx, dy, dz);
    }
    if (kind == Kind.CYLINDER) {
      return Math.sqrt(dx * dx + dy * dy) * halfX + Math.abs(dz) * halfZ;
    }
    if (isRounded() || (dx == 0 && dy == 0 && dz == 0)) {
      return Math.abs(dx * halfX + dy * halfY + dz * halfZ);
    }
    double[] point = new double[3];
    function.support(dx, dy, dz, point);
    return dx * point[0] + dy * point[1] + dz * point[2];
  }
}
