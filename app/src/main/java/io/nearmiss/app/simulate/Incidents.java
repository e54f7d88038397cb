package io.nearmiss.app.simulate;

import java.util.SplittableRandom;

/** How badly a lapse ends. */
final class Incidents {
  /** The gap of a collision: deep enough to be certain, and slight enough to drive on from. */
  static final double BUMP = -0.05;

  private static final double SHARE_OF_COLLISIONS = 0.25;

  private Incidents() {}

  /** The least gap that a lapse leaves: mostly in the given range, and otherwise a bump. */
  static double gap(SplittableRandom random, double least, double most) {
    return random.nextDouble() < SHARE_OF_COLLISIONS ? BUMP : random.nextDouble(least, most);
  }
}
