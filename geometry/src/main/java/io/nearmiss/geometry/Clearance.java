package io.nearmiss.geometry;

/**
 * How near two shapes may come: a plain distance, or a horizontal and a vertical limit, in metres.
 * Immutable.
 *
 * <p>Shapes exactly at a limit are within it.
 */
public final class Clearance {
  /** Within this, shapes touch or overlap. */
  public static final Clearance CONTACT = of(0);

  private final double horizontal;
  private final double vertical;
  private final boolean upright;

  /** What {@link #sweptBy} was given, or zero. */
  final Vector3 travel;

  final double travelLength;

  private Clearance(double horizontal, double vertical, boolean upright, Vector3 travel) {
    this.travel = travel;
    this.travelLength = travel.length();
    this.horizontal = length(horizontal);
    this.vertical = length(vertical);
    this.upright = upright;
  }

  /** Shapes are within this if their signed distance is at most {@code distance}. */
  public static Clearance of(double distance) {
    return new Clearance(distance, distance, false, Vector3.ZERO);
  }

  /**
   * Shapes are within this if some point of one is within both limits of some point of the other.
   * The limits follow the world's z axis, however the shapes are tilted. Either may be 0.
   */
  public static Clearance upright(double horizontal, double vertical) {
    return new Clearance(horizontal, vertical, true, Vector3.ZERO);
  }

  /** The horizontal limit, or the plain distance. */
  public double horizontal() {
    return horizontal;
  }

  /** The limit along z, or the plain distance. */
  public double vertical() {
    return vertical;
  }

  /** Whether this has two limits, and is no plain distance. */
  public boolean isUpright() {
    return upright;
  }

  /** The same kind of clearance, with {@code metres} added to its distance or to both limits. */
  public Clearance widenedBy(double metres) {
    return new Clearance(horizontal + metres, vertical + metres, upright, travel);
  }

  /**
   * The same limits, looking ahead: shapes are within the result if they would be within the limits
   * at some point while the second moved by {@code travel} and the first stood still. For two
   * moving shapes, give the second's velocity less the first's, times how long to look ahead. It
   * replaces any earlier travel.
   *
   * @throws IllegalArgumentException if the travel is not finite, or is longer than 1e30
   */
  public Clearance sweptBy(Vector3 travel) {
    // Adding zero turns -0.0 into 0.0, so that equal clearances compare as equal.
    return new Clearance(
        horizontal, vertical, upright, Limits.point("a travel", travel).plus(Vector3.ZERO));
  }

  /** The greatest plain distance at which shapes can be within this clearance. */
  public double reach() {
    return unsweptReach() + travelLength;
  }

  /** Whether this is one distance, with no sweep. */
  boolean isPlain() {
    return !upright && travelLength == 0;
  }

  double unsweptReach() {
    return upright ? Math.sqrt(horizontal * horizontal + vertical * vertical) : horizontal;
  }

  /** The room that this clearance takes along a unit direction. */
  double extent(double x, double y, double z) {
    double limits =
        upright ? horizontal * Math.sqrt(x * x + y * y) + vertical * Math.abs(z) : horizontal;
    return travelLength == 0 ? limits : limits + Math.max(0, closing(x, y, z));
  }

  /** How much the sweep closes a gap whose normal, from the first shape to the second, is given. */
  double closing(double x, double y, double z) {
    return -(x * travel.x() + y * travel.y() + z * travel.z());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Clearance that
        && horizontal == that.horizontal
        && vertical == that.vertical
        && upright == that.upright
        && travel.equals(that.travel);
  }

  @Override
  public int hashCode() {
    return 31 * Double.hashCode(horizontal) + Double.hashCode(vertical);
  }

  @Override
  public String toString() {
    String limits =
        upright
            ? "Clearance.upright(" + horizontal + ", " + vertical + ")"
            : "Clearance.of(" + horizontal + ")";
    return travelLength == 0 ? limits : limits + ".sweptBy(" + travel + ")";
  }

  private static double length(double metres) {
    if (!(metres >= 0 && metres < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "a clearance must be finite and at least 0, not " + metres);
    }
    // Turns -0.0 into 0.0, so that equal clearances hash alike.
    return metres + 0.0;
  }
}
