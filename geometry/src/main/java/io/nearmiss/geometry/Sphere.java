package io.nearmiss.geometry;

/** A ball centred on its origin. */
public final class Sphere extends Shape {
  /** Refuses a radius that is not positive and finite with an IllegalArgumentException. */
  public Sphere(double radius) {
    super(Limits.size("radius", radius), Core.rounded(radius, Vector3.ZERO, Vector3.ZERO));
  }

  public double radius() {
    return reach();
  }

  @Override
  double reachFrom(Vector3 point) {
    return point.length() + radius();
  }

  @Override
  public String toString() {
    return "Sphere[radius=" + radius() + "]";
  }
}
