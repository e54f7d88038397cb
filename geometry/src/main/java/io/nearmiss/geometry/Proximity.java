package io.nearmiss.geometry;

/**
 * Queries between two shapes at rest. Each is a pure function of its arguments, and takes any two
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
}
