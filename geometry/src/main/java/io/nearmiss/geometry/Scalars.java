package io.nearmiss.geometry;

/** Small numeric helpers. None handles NaN or signed zero, which is what makes Math.max slow. */
final class Scalars {
  /** A gap below this share of the shapes' size is too short to give a direction. */
  static final double NO_DIRECTION = 1e-10;

  private Scalars() {}

  /** -1 for a negative value, and otherwise 1. */
  static double side(double value) {
    return value < 0 ? -1 : 1;
  }

  /** The nearest value from -limit to limit. */
  static double clamp(double value, double limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
  }

  /** How far a value lies beyond the range from -limit to limit, without a branch. */
  static double beyond(double value, double limit) {
    double over = Math.abs(value) - limit;
    return 0.5 * (over + Math.abs(over));
  }

  /** The ratio, kept from -1 to 1. Comparing before dividing makes a zero divisor safe. */
  static double clampedRatio(double part, double whole) {
    return part >= whole ? 1 : part <= -whole ? -1 : part / whole;
  }

  static double square(double x, double y, double z) {
    return x * x + y * y + z * z;
  }

  static double length(double x, double y, double z) {
    return Math.sqrt(square(x, y, z));
  }
}
