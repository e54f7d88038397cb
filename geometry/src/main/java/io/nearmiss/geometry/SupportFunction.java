package io.nearmiss.geometry;

/** Describes a bounded convex set by its farthest point in each direction. */
@FunctionalInterface
public interface SupportFunction {
  /**
   * Writes to {@code out[0..2]} a point of the set whose dot product with the direction is
   * greatest. The direction is never zero, and may be of any length. The same direction must always
   * give the same point.
   */
  void support(double dx, double dy, double dz, double[] out);
}
