package io.nearmiss.geometry;

/** All points within a radius of a segment. With equal ends it is a sphere. */
public final class Capsule extends Shape {
  private final double radius;
  private final Vector3 from;
  private final Vector3 to;

  /** Refuses a radius that is not positive and finite with an IllegalArgumentException. */
  public Capsule(double radius, Vector3 from, Vector3 to) {
    super(
        Limits.size("radius", radius)
            + Math.max(Limits.point("from", from).length(), Limits.point("to", to).length()),
        Core.rounded(radius, from, to));
    this.radius = radius;
    this.from = from;
    this.to = to;
  }

  public double radius() {
    return radius;
  }

  public Vector3 from() {
    return from;
  }

  public Vector3 to() {
    return to;
  }

  @Override
  double reachFrom(Vector3 point) {
    return radius + Math.max(from.minus(point).length(), to.minus(point).length());
  }

  @Override
  public String toString() {
    return "Capsule[radius=" + radius + ", from=" + from + ", to=" + to + "]";
  }
}
