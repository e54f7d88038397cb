package io.nearmiss.geometry;

/** A convex shape of your own, such as a cone or an ellipsoid, given by its support function. */
public final class CustomShape extends Shape {
  /** Refuses a function that gives a point that is not finite with an IllegalArgumentException. */
  public CustomShape(SupportFunction support) {
    this(Core.custom(support));
  }

  private CustomShape(Core core) {
    super(core.centre().length() + core.reach, core);
  }

  @Override
  double reachFrom(Vector3 point) {
    return cores[0].centre().minus(point).length() + cores[0].reach;
  }

  @Override
  public String toString() {
    return "CustomShape[reach=" + reach() + "]";
  }
}
