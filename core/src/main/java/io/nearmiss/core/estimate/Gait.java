package io.nearmiss.core.estimate;

import java.util.List;

/** The ways of moving between which a body switches. The order is part of the stored format. */
enum Gait {
  STILL(0, 40, 0),
  STEADY(0.01, 20, 1.5),
  MANOEUVRING(0.7, 2, 4),
  ABRUPT(20, 1, 30);

  static final List<Gait> ALL = List.of(values());

  /** Which gait follows which: a row for each that ends, a column for each that begins. */
  private static final double[][] FOLLOWS = {
    {0, 0, 0.95, 0.05}, {0, 0, 0.95, 0.05}, {0.35, 0.62, 0, 0.03}, {0.2, 0.3, 0.5, 0}
  };

  /** The variance that a second adds to the velocity along an axis, in m²/s³. */
  final double agility;

  /** The seconds for which it usually lasts. */
  private final double lasts;

  /** How fast a body that is first seen in this gait may be going, as a standard deviation. */
  final double firstSpeed;

  Gait(double agility, double lasts, double firstSpeed) {
    this.firstSpeed = firstSpeed;
    this.agility = agility;
    this.lasts = lasts;
  }

  /** The probability that the body is in another gait, or still in this one, some seconds on. */
  @SuppressWarnings("EnumOrdinal")
  double turnsInto(Gait next, double seconds) {
    double ends = seconds / (seconds + lasts);
    return next == this ? 1 - ends : ends * FOLLOWS[ordinal()][next.ordinal()];
  }
}
