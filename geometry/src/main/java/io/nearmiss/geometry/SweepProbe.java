package io.nearmiss.geometry;

/**
 * Settles most gaps along a sweep by a few closed forms, in place of one search on the swept shape.
 *
 * <p>The distance is convex along the sweep. So each place that is tried bounds its least from
 * above, and the tangents on either side of the least bound it from below.
 */
final class SweepProbe {
  private static final int MOST_PLACES = 4;

  private final ConvexSolver solver;
  private final PosedCore still = new PosedCore(Core.NOTHING);
  private final PosedCore moved = new PosedCore(Core.NOTHING);
  private final Separation found = new Separation();

  // The nearest places tried at which the gap is still falling, and already rising.
  private final Separation falling = new Separation();
  private final Separation rising = new Separation();

  SweepProbe(ConvexSolver solver) {
    this.solver = solver;
  }

  /**
   * Returns true, with the gap and its normal in {@code out}, if it found the gap or a bound that
   * is more than {@code far} from the limit on the same side.
   *
   * @param clearance a swept one that is not upright
   * @param start the parts' own separation, which the sweep must start by closing
   */
  boolean settle(
      PosedCore a, PosedCore b, Separation start, Clearance clearance, double far, Separation out) {
    Vector3 travel = clearance.travel;
    still.copyAtOrigin(a);
    moved.copyAtOrigin(b);
    falling.copy(start);
    // Each tangent is kept as its slope, and its value at the sweep's start.
    double fall = slope(start, travel);
    double fallFrom = start.distance() - clearance.horizontal();
    double rise = 0;
    double riseFrom = 0;
    double share = 1;
    for (int place = 0; place < MOST_PLACES; place++) {
      moved.x = b.x - a.x + share * travel.x();
      moved.y = b.y - a.y + share * travel.y();
      moved.z = b.z - a.z + share * travel.z();
      if (!solver.solveClosed(still, moved, found)) {
        return false;
      }
      double gap = found.distance() - clearance.horizontal();
      double slope = slope(found, travel);
      if (gap < -far || slope == 0 || (slope < 0 && place == 0)) {
        out.set(gap, 0, 0, 0, found.normalX(), found.normalY(), found.normalZ());
        return true;
      }
      if (slope < 0) {
        falling.copy(found);
        fall = slope;
        fallFrom = gap - slope * share;
      } else {
        rising.copy(found);
        rise = slope;
        riseFrom = gap - slope * share;
      }
      double meeting = (fallFrom - riseFrom) / (rise - fall);
      double least = fallFrom + fall * meeting;
      if (least > far) {
        blend(rise, -fall, least, out);
        return true;
      }
      // Rounding can throw the meeting of two nearly level tangents off the sweep.
      share = Math.max(0, Math.min(1, meeting));
    }
    return false;
  }

  /** The blend of the two normals that is square to the sweep proves the bound for all of it. */
  private void blend(double ofFalling, double ofRising, double gap, Separation out) {
    double x = ofFalling * falling.normalX() + ofRising * rising.normalX();
    double y = ofFalling * falling.normalY() + ofRising * rising.normalY();
    double z = ofFalling * falling.normalZ() + ofRising * rising.normalZ();
    double length = Scalars.length(x, y, z);
    out.set(gap, 0, 0, 0, x / length, y / length, z / length);
  }

  private static double slope(Separation at, Vector3 travel) {
    return at.normalX() * travel.x() + at.normalY() * travel.y() + at.normalZ() * travel.z();
  }
}
