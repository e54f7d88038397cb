package io.nearmiss.geometry;

import java.util.List;

/**
 * An immutable solid in its own frame, which threads may share. Wrap it in a {@link
 * TransformedShape} to query it. All but a {@link Compound} are convex. A shape equals only itself.
 *
 * <p>Only this library can add a kind of shape, and a later release may. For one of your own, use
 * {@link CustomShape}.
 */
// Not sealed, or a new kind would break the users' exhaustive switches.
public abstract class Shape {
  /** One for each convex part. */
  final Core[] cores;

  private final double reach;

  Shape(double reach, Core... cores) {
    this.reach = reach;
    this.cores = cores;
  }

  /**
   * The farthest that any point lies from the shape's origin; for a custom shape, a bound on it.
   */
  public final double reach() {
    return reach;
  }

  /** This shape moved within its own frame, as a compound. */
  public final Compound placedAt(Transform placement) {
    return Compound.of(List.of(new Compound.Part(this, placement)));
  }

  /** The farthest that any point lies from the given one, which is in the shape's frame. */
  abstract double reachFrom(Vector3 point);
}
