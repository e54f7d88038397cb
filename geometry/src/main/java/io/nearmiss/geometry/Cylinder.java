package io.nearmiss.geometry;

/** An exact cylinder along z, centred on its origin. */
public final class Cylinder extends Shape {
  private final double radius;
  private final double length;

  /** Refuses a size that is not positive and finite with an IllegalArgumentException. */
  public Cylinder(double radius, double length) {
    super(
        StrictMath.hypot(Limits.size("radius", radius), Limits.size("length", length) / 2),
        Core.cylinder(radius, length / 2));
    this.radius = radius;
    this.length = length;
  }

  public double radius() {
    return radius;
  }

  public double length() {
    return length;
  }

  /** The shortest capsule of the same radius that holds this cylinder. It is faster to query. */
  public Capsule enclosingCapsule() {
    return new Capsule(radius, new Vector3(0, 0, -length / 2), new Vector3(0, 0, length / 2));
  }

  @Override
  double reachFrom(Vector3 point) {
    return StrictMath.hypot(
        StrictMath.hypot(point.x(), point.y()) + radius, Math.abs(point.z()) + length / 2);
  }

  @Override
  public String toString() {
    return "Cylinder[radius=" + radius + ", length=" + length + "]";
  }
}
