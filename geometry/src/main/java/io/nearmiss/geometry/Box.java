package io.nearmiss.geometry;

/** A box centred on its origin, with edges along its axes. Sizes are full lengths. */
public final class Box extends Shape {
  private final Vector3 size;

  /** Refuses a size that is not positive and finite with an IllegalArgumentException. */
  public Box(double sizeX, double sizeY, double sizeZ) {
    this(
        new Vector3(
            Limits.size("sizeX", sizeX), Limits.size("sizeY", sizeY), Limits.size("sizeZ", sizeZ)));
  }

  private Box(Vector3 size) {
    super(size.length() / 2, Core.box(size.times(0.5)));
    this.size = size;
  }

  public double sizeX() {
    return size.x();
  }

  public double sizeY() {
    return size.y();
  }

  public double sizeZ() {
    return size.z();
  }

  /** The point of the solid box nearest to the given one; both are in the box's frame. */
  public Vector3 closestPoint(Vector3 point) {
    Limits.point("point", point);
    return new Vector3(
        Scalars.clamp(point.x(), size.x() / 2),
        Scalars.clamp(point.y(), size.y() / 2),
        Scalars.clamp(point.z(), size.z() / 2));
  }

  @Override
  double reachFrom(Vector3 point) {
    return new Vector3(Math.abs(point.x()), Math.abs(point.y()), Math.abs(point.z()))
        .plus(size.times(0.5))
        .length();
  }

  @Override
  public String toString() {
    return "Box[size=" + Limits.list(size.x(), size.y(), size.z()) + "]";
  }
}
