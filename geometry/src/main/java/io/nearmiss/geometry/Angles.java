package io.nearmiss.geometry;

/**
 * Sines that have the same bits on every machine and in every compiler tier, which those of Math do
 * not. StrictMath is slow, and most turns between two poses are small, so a series serves for
 * those.
 */
final class Angles {
  /** Below this, the first term that a series leaves out is less than rounding. */
  static final double SMALL = 0.03;

  private Angles() {}

  static double sin(double angle) {
    if (Math.abs(angle) > SMALL) {
      return StrictMath.sin(angle);
    }
    double square = angle * angle;
    return angle - angle * square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040)));
  }

  static double asin(double sine) {
    if (Math.abs(sine) > SMALL) {
      return StrictMath.asin(sine);
    }
    double square = sine * sine;
    return sine
        + sine
            * square
            * (1.0 / 6 + square * (3.0 / 40 + square * (15.0 / 336 + square * (35.0 / 1152))));
  }
}
