package io.nearmiss.core.rules;

import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;

/** Pads bounds so that any pair within its threshold plus the hysteresis has bounds that meet. */
public final class Padding {
  /** Keeps a pair that sits exactly on a limit from being lost to rounding. */
  private static final double SLACK = 1e-3;

  /** Smaller cells cost more in copies and cache misses; larger ones are too few to share out. */
  private static final double BODIES_PER_CELL_SIDE = 64;

  private final double halfHysteresis;

  public Padding(Scene scene) {
    halfHysteresis = scene.hysteresis() / 2;
  }

  /** Pads a box by what a fixed collider adds to its thresholds. */
  public Bounds around(Collider collider, Bounds box) {
    double pad = halfHysteresis + SLACK;
    return box.padded(collider.padAcross() + pad, collider.padUp() + pad).coarse();
  }

  /** The bounds of a collider that stands at a pose, padded for the given speed. */
  public Bounds at(Collider collider, Transform pose, double speed) {
    return along(
        collider, Bounds.of(new TransformedShape(collider.shape(), pose)), pose, pose, speed);
  }

  /**
   * The bounds of a collider's whole motion between two poses, padded for the given speed.
   *
   * @param ends the box around its shape at those two poses
   */
  public Bounds along(Collider collider, Bounds ends, Transform from, Transform to, double speed) {
    double pad =
        collider.stoppingDistance(speed)
            + halfHysteresis
            + PairRules.SLACK_PER_NOISE * collider.noise()
            + SLACK
            + Bounds.bulge(collider.shape(), from, to);
    return ends.padded(collider.padAcross() + pad, collider.padUp() + pad).coarse();
  }

  /**
   * The cell size that suits a scene: many of its smallest bodies wide, yet not so small that its
   * largest body or its longest step falls into very many cells.
   */
  public static double suitableCellSize(PairRules rules) {
    double smallest = Double.POSITIVE_INFINITY;
    double least = 0;
    for (Model model : rules.scene().models()) {
      Collider collider = rules.collider(model.index());
      double width =
          2 * (collider.shape().reach() + collider.padAcross()) + rules.scene().hysteresis();
      double longestStep =
          model.maxSpeed() * (Math.min(60, (double) model.maxGap() / 1e6) + collider.lookAhead());
      smallest = Math.min(smallest, width);
      least = Math.max(least, Math.max(width / 2, longestStep / 8));
    }
    return Math.max(least, BODIES_PER_CELL_SIDE * smallest);
  }
}
