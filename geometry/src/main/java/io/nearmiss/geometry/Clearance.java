package io.nearmiss.geometry;

/**
 * How near two shapes may come: a plain distance, or a horizontal and a vertical limit.
 *
 * <p>Shapes exactly at a limit are within it.
 *
 * @param horizontal the horizontal limit in metres, or the plain distance
 * @param vertical the limit along z in metres, or NaN for a plain distance
 */
public record Clearance(double horizontal, double vertical) {
  /** Within this, shapes touch or overlap. */
  public static final Clearance CONTACT = of(0);

  public Clearance {
    requireLength(horizontal);
    if (!Double.isNaN(vertical)) {
      requireLength(vertical);
    }
  }

  /** Shapes are within this if their signed distance is at most {@code distance}. */
  public static Clearance of(double distance) {
    return new Clearance(distance, Double.NaN);
  }

  /**
   * Shapes are within this if some point of one is within both limits of some point of the other.
   * The limits follow the world's z axis, however the shapes are tilted. Either may be 0.
   */
  public static Clearance upright(double horizontal, double vertical) {
    requireLength(vertical);
    return new Clearance(horizontal, vertical);
  }

  public boolean isUpright() {
    return !Double.isNaN(vertical);
  }

  /** The greatest plain distance at which shapes can be within this clearance. */
  public double reach() {
    return isUpright() ? Math.sqrt(horizontal * horizontal + vertical * vertical) : horizontal;
  }

  /** The room that this clearance takes along a unit direction. */
  double extent(double x, double y, double z) {
    return isUpright()
        ? horizontal * Math.sqrt(x * x + y * y) + vertical * Math.abs(z)
        : horizontal;
  }

  private static void requireLength(double metres) {
    if (!(metres >= 0 && metres < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "a clearance must be finite and at least 0, but is " + metres);
    }
  }
}
