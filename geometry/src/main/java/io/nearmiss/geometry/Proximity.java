package io.nearmiss.geometry;

/**
 * Queries between two posed shapes. Each is a pure function of its arguments, and takes any two
 * shapes in either order. With a {@link Workspace} it allocates nothing; without, it makes one.
 */
public final class Proximity {
  private Proximity() {}

  /**
   * The gap between the shapes, or minus the depth of penetration. Depth is exact for polytopes,
   * spheres and capsules; for other curved shapes it is never too small, and within 0.3%. Two flat
   * shapes that share a plane or a line have their depth within it.
   */
  public static double signedDistance(
      TransformedShape a, TransformedShape b, Separation out, Workspace workspace) {
    // Spheres and capsules need no scratch, and cost little more than taking the workspace would.
    workspace.requireFree();
    if (a.isBall && b.isBall) {
      return RoundedPairs.spheres(a.first, a.first.ballRadius, b.first, b.first.ballRadius, out);
    }
    if (a.isRounded && b.isRounded) {
      return RoundedPairs.signedDistance(a.first, b.first, out);
    }
    ShapeSolver solver = workspace.acquire();
    try {
      return solver.signedDistance(a, b, out);
    } finally {
      workspace.release();
    }
  }

  /** The same, in a new workspace. */
  public static double signedDistance(TransformedShape a, TransformedShape b, Separation out) {
    return signedDistance(a, b, out, new Workspace());
  }

  /**
   * The gap between the shapes. If they overlap it is exactly 0, both points are one point that
   * lies in both shapes, and the normal has no meaning.
   */
  public static double distance(
      TransformedShape a, TransformedShape b, Separation out, Workspace workspace) {
    ShapeSolver solver = workspace.acquire();
    try {
      return solver.distance(a, b, out);
    } finally {
      workspace.release();
    }
  }

  /** The same, in a new workspace. */
  public static double distance(TransformedShape a, TransformedShape b, Separation out) {
    return distance(a, b, out, new Workspace());
  }

  /**
   * The depth of penetration, or 0 if there is none. Moving {@code b} that far along the normal
   * leaves two convex shapes just touching; for compounds it parts the deepest pair of parts.
   * {@code out} is filled as by {@code signedDistance}.
   */
  public static double penetration(
      TransformedShape a, TransformedShape b, Separation out, Workspace workspace) {
    return Math.max(0, -signedDistance(a, b, out, workspace));
  }

  /** The same, in a new workspace. */
  public static double penetration(TransformedShape a, TransformedShape b, Separation out) {
    return penetration(a, b, out, new Workspace());
  }

  /** Whether the shapes touch or overlap. It stops as soon as it knows. */
  public static boolean overlaps(TransformedShape a, TransformedShape b, Workspace workspace) {
    return overlapsPadded(a, b, 0, workspace);
  }

  /** The same, in a new workspace. */
  public static boolean overlaps(TransformedShape a, TransformedShape b) {
    return overlaps(a, b, new Workspace());
  }

  /**
   * Whether the shapes touch or overlap once each is padded by the margin all over, round at the
   * corners: that is, whether they are within twice the margin.
   *
   * @throws IllegalArgumentException if the margin is negative or not finite
   */
  public static boolean overlapsPadded(
      TransformedShape a, TransformedShape b, double margin, Workspace workspace) {
    if (!(margin >= 0) || !Double.isFinite(margin)) {
      throw new IllegalArgumentException("a margin must be finite and not negative, not " + margin);
    }
    ShapeSolver solver = workspace.acquire();
    try {
      return solver.isWithin(a, b, 2 * margin);
    } finally {
      workspace.release();
    }
  }

  /** The same, in a new workspace. */
  public static boolean overlapsPadded(TransformedShape a, TransformedShape b, double margin) {
    return overlapsPadded(a, b, margin, new Workspace());
  }

  /**
   * How long until the shapes first come within a clearance, if each goes on from its pose in a
   * straight line without turning. Lengths are metres, and time is in the unit of the velocities.
   *
   * @param horizon how far to look ahead; it may be infinite
   * @param out receives the distance, points and normal at that time, where the shapes will then
   *     be; for compounds, those of the first parts to come within. It is left alone if there is no
   *     such time.
   * @return exactly 0 if the shapes are within the clearance now, {@link Approach#NEVER} if they
   *     will not be by the horizon, and otherwise a time at which they are within a micrometre of
   *     the limit
   * @throws IllegalArgumentException if a velocity is not finite, or the horizon is negative or NaN
   */
  public static double timeToContact(
      TransformedShape a,
      Vector3 velocityA,
      TransformedShape b,
      Vector3 velocityB,
      Clearance within,
      double horizon,
      Separation out,
      Workspace workspace) {
    Limits.point("a velocity", velocityA);
    Limits.point("a velocity", velocityB);
    if (!(horizon >= 0)) {
      throw new IllegalArgumentException("a horizon must be at least 0, not " + horizon);
    }
    ShapeSolver solver = workspace.acquire();
    try {
      return solver.cast.timeToContact(a, velocityA, b, velocityB, within, horizon, out);
    } finally {
      workspace.release();
    }
  }
}
