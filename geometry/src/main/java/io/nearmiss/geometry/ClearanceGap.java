package io.nearmiss.geometry;

/**
 * How far two convex parts are outside a clearance: the signed distance from the second to the
 * first grown by the clearance's shape. Upright limits are a cylinder, and a sweep is a segment.
 */
final class ClearanceGap {
  /** This far from the limit, in metres, a search needs no more than a bound on the gap. */
  private static final double FAR_FROM_LIMIT = 0.01;

  private final ConvexSolver solver;
  private final SweepProbe probe;

  // The first part, and what it is grown by.
  private PosedCore part = new PosedCore(Core.NOTHING);
  private double horizontal;
  private double vertical;
  private Vector3 travel = Vector3.ZERO;

  private final PosedCore curved = new PosedCore(Core.changing(this::support, /* curved= */ true));
  private final PosedCore faceted =
      new PosedCore(Core.changing(this::support, /* curved= */ false));

  ClearanceGap(ConvexSolver solver) {
    this.solver = solver;
    probe = new SweepProbe(solver);
  }

  /**
   * Sets the distance and the normal of {@code out}. Far from the limit, the distance may be nearer
   * to zero than the true gap, though on the same side.
   *
   * @param plain the parts' own separation
   * @return the gap between the parts' closest points alone, which is at least the true gap
   */
  double measure(PosedCore a, PosedCore b, Separation plain, Clearance clearance, Separation out) {
    double pointsGap;
    if (clearance.isUpright()) {
      pointsGap = measureUpright(a, b, plain, clearance, out);
    } else {
      double radii = a.core.radius + b.core.radius;
      pointsGap = Math.abs(plain.distance() + radii) - radii - clearance.horizontal();
      shift(plain, plain.distance() - clearance.horizontal(), out);
    }
    // The gap is convex along the sweep, so a sweep that starts by opening it never closes it.
    double closing = clearance.closing(out.normalX(), out.normalY(), out.normalZ());
    if (closing > 0 && out.distance() >= -FAR_FROM_LIMIT) {
      if (out.distance() - closing > FAR_FROM_LIMIT) {
        shift(out, out.distance() - closing, out);
      } else if (clearance.isUpright()
          || !probe.settle(a, b, plain, clearance, FAR_FROM_LIMIT, out)) {
        solve(a, b, clearance, clearance.travel, out);
      }
    }
    return pointsGap;
  }

  private double measureUpright(
      PosedCore a, PosedCore b, Separation plain, Clearance clearance, Separation out) {
    horizontal = clearance.horizontal();
    vertical = clearance.vertical();
    double radii = a.core.radius + b.core.radius;
    double coreDistance = plain.distance() + radii;
    fromCylinder(plain, Math.abs(coreDistance), out);
    double pointsGap = out.distance() - radii;
    if (horizontal == 0 && vertical == 0) {
      out.copy(plain);
      return pointsGap;
    }
    // The closest points of the cores settle two spheres, and most pairs that are within.
    if (coreDistance > 0) {
      shift(out, pointsGap, out);
    } else {
      shift(plain, plain.distance() - Math.min(horizontal, vertical), out);
    }
    boolean spheres = a.core.kind == Core.Kind.POINT && b.core.kind == Core.Kind.POINT;
    if (!spheres && out.distance() >= -FAR_FROM_LIMIT) {
      solve(a, b, clearance, Vector3.ZERO, out);
    }
    return pointsGap;
  }

  private void solve(
      PosedCore a, PosedCore b, Clearance clearance, Vector3 travel, Separation out) {
    boolean upright = clearance.isUpright();
    part = a;
    horizontal = upright ? clearance.horizontal() : 0;
    vertical = upright ? clearance.vertical() : 0;
    this.travel = travel;
    PosedCore grown = upright || a.core.isCurved() ? curved : faceted;
    grown.x = a.x;
    grown.y = a.y;
    grown.z = a.z;
    grown.reach = a.reach + clearance.reach();
    double radius = a.core.radius + (upright ? 0 : clearance.horizontal());
    double gap = solver.signedDistance(grown, b, out) - radius;
    boolean gaveUp = out.gaveUp;
    shift(out, gap, out);
    out.gaveUp = gaveUp;
  }

  private static void shift(Separation normal, double distance, Separation out) {
    out.set(distance, 0, 0, 0, normal.normalX(), normal.normalY(), normal.normalZ());
  }

  /** The signed distance from the cylinder to the point that lies a length along a normal. */
  private void fromCylinder(Separation along, double length, Separation out) {
    double level = Scalars.length(along.normalX(), along.normalY(), 0);
    double outX = level > Limits.SMALLEST ? along.normalX() / level : 1;
    double outY = level > Limits.SMALLEST ? along.normalY() / level : 0;
    double up = along.normalZ() < 0 ? -1 : 1;
    double beside = length * level - horizontal;
    double above = length * Math.abs(along.normalZ()) - vertical;
    if (beside > Limits.SMALLEST && above > Limits.SMALLEST) {
      double gap = Scalars.length(beside, above, 0);
      out.set(gap, 0, 0, 0, outX * beside / gap, outY * beside / gap, up * above / gap);
    } else if (beside > above) {
      out.set(beside, 0, 0, 0, outX, outY, 0);
    } else {
      out.set(above, 0, 0, 0, 0, 0, up);
    }
  }

  /** The support of the grown core, in the world's axes about the part's centre. */
  private void support(double dx, double dy, double dz, double[] out) {
    PosedCore p = part;
    p.core.support(p.inX(dx, dy, dz), p.inY(dx, dy, dz), p.inZ(dx, dy, dz), out);
    double x = out[0];
    double y = out[1];
    double z = out[2];
    double level = dx * dx + dy * dy;
    double scale = level >= Double.MIN_NORMAL ? horizontal / Math.sqrt(level) : 0;
    out[0] = p.outX(x, y, z) + scale * dx;
    out[1] = p.outY(x, y, z) + scale * dy;
    out[2] = p.outZ(x, y, z) + (dz < 0 ? -vertical : vertical);
    if (dx * travel.x() + dy * travel.y() + dz * travel.z() < 0) {
      out[0] -= travel.x();
      out[1] -= travel.y();
      out[2] -= travel.z();
    }
  }
}
