package io.nearmiss.geometry;

/**
 * Finds when two shapes that move in straight lines, without turning, first come within a
 * clearance.
 *
 * <p>The gap between two convex parts is then a convex function of time. Newton's method from the
 * present therefore never steps over the first contact, and a gap that is opening never closes.
 */
final class LinearCast {
  /** Metres from the limit at which the parts count as having reached it. */
  private static final double PRECISION = 1e-7;

  /** A graze is the slowest case, and each of its steps still halves the time that is left. */
  private static final int MOST_STEPS = 128;

  private final ConvexSolver solver;
  private final ClearanceGap clearanceGap;

  // The first part stands at the origin, so that large coordinates cancel before anything moves.
  private final PosedCore still = new PosedCore(Core.NOTHING);
  private final PosedCore moving = new PosedCore(Core.NOTHING);
  private final Separation separation = new Separation();
  private final Separation gap = new Separation();

  // The second shape's velocity as the first sees it.
  private double vx;
  private double vy;
  private double vz;

  LinearCast(ConvexSolver solver, ClearanceGap clearanceGap) {
    this.solver = solver;
    this.clearanceGap = clearanceGap;
  }

  double timeToContact(
      TransformedShape a,
      Vector3 velocityA,
      TransformedShape b,
      Vector3 velocityB,
      Clearance within,
      double horizon,
      Separation out) {
    vx = velocityB.x() - velocityA.x();
    vy = velocityB.y() - velocityA.y();
    vz = velocityB.z() - velocityA.z();
    double first = Approach.NEVER;
    for (int i = 0; i < a.partCount && first > 0; i++) {
      PosedCore part = a.parts[i];
      for (int j = 0; j < b.partCount && first > 0; j++) {
        double time = cast(part, b.parts[j], within, Math.min(first, horizon));
        if (time < first) {
          first = time;
          out.set(
              separation.distance(),
              part.x + time * velocityA.x() + separation.pointAX(),
              part.y + time * velocityA.y() + separation.pointAY(),
              part.z + time * velocityA.z() + separation.pointAZ(),
              separation.normalX(),
              separation.normalY(),
              separation.normalZ());
        }
      }
    }
    return first;
  }

  /** Leaves in {@link #separation} how the parts stand at the time that it returns. */
  private double cast(PosedCore a, PosedCore b, Clearance within, double horizon) {
    double x = b.x - a.x;
    double y = b.y - a.y;
    double z = b.z - a.z;
    double size = a.reach + a.core.radius + b.reach + b.core.radius + within.reach();
    if (nearestCentres(x, y, z, horizon) > (1 + 1e-9) * size + PRECISION) {
      return Approach.NEVER;
    }
    still.copyAtOrigin(a);
    moving.copyAtOrigin(b);
    double time = 0;
    for (int step = 1; ; step++) {
      moving.x = x + time * vx;
      moving.y = y + time * vy;
      moving.z = z + time * vz;
      solver.signedDistance(still, moving, separation);
      clearanceGap.measure(still, moving, separation, within, gap);
      // Giving up errs on the side of danger. The present is exact, so that 0 means "within".
      if (gap.distance() <= (step == 1 ? 0 : PRECISION) || step == MOST_STEPS) {
        return time;
      }
      double closing = -(vx * gap.normalX() + vy * gap.normalY() + vz * gap.normalZ());
      time += gap.distance() / closing;
      // The second test ends a pass along a face, where rounding alone makes the gap close.
      if (!(closing > 0 && time <= horizon) || hasPassed(x, y, z, time, size)) {
        return Approach.NEVER;
      }
    }
  }

  /** The least distance between the centres, up to the horizon. */
  private double nearestCentres(double x, double y, double z, double horizon) {
    double towards = -(x * vx + y * vy + z * vz);
    double time = towards <= 0 ? 0 : Math.min(horizon, towards / Scalars.square(vx, vy, vz));
    return Scalars.length(x + time * vx, y + time * vy, z + time * vz);
  }

  /**
   * Whether the second centre is by then more than {@code size} beyond the first, along its way.
   */
  private boolean hasPassed(double x, double y, double z, double time, double size) {
    double speed = Scalars.length(vx, vy, vz);
    return !((x * vx + y * vy + z * vz) / speed + time * speed <= size + PRECISION);
  }
}
