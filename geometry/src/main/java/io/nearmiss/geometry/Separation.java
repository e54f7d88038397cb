package io.nearmiss.geometry;

/**
 * The answer to a query, in world coordinates. The caller owns it and may reuse it.
 *
 * <p>Always {@code pointB = pointA + distance * normal}. The accessors that return a {@link
 * Vector3} allocate it; those for single components allocate nothing.
 */
public final class Separation {
  private double distance;
  private double ax;
  private double ay;
  private double az;
  private double nx;
  private double ny;
  private double nz;

  /** Whether a search ran out of steps, so that the distance is only a lower bound. */
  boolean gaveUp;

  /** How much too deep the distance may be, if a long search settled for less; otherwise 0. */
  double excess;

  /** An answer for a query to fill. Until then, all its numbers are 0. */
  public Separation() {}

  /** The gap between the shapes; when negative, the depth of penetration. */
  public double distance() {
    return distance;
  }

  /** The point of the first shape that is nearest to the second, or deepest in it. */
  public Vector3 pointA() {
    return new Vector3(ax, ay, az);
  }

  /** The point of the second shape that is nearest to the first, or deepest in it. */
  public Vector3 pointB() {
    return new Vector3(pointBX(), pointBY(), pointBZ());
  }

  /** The unit direction, from the first shape to the second, in which the second gets away. */
  public Vector3 normal() {
    return new Vector3(nx, ny, nz);
  }

  public double pointAX() {
    return ax;
  }

  public double pointAY() {
    return ay;
  }

  public double pointAZ() {
    return az;
  }

  public double pointBX() {
    return ax + distance * nx;
  }

  public double pointBY() {
    return ay + distance * ny;
  }

  public double pointBZ() {
    return az + distance * nz;
  }

  public double normalX() {
    return nx;
  }

  public double normalY() {
    return ny;
  }

  public double normalZ() {
    return nz;
  }

  /** Sets everything from the point on the first shape and the normal; returns the distance. */
  double set(double distance, double ax, double ay, double az, double nx, double ny, double nz) {
    this.distance = distance;
    this.ax = ax;
    this.ay = ay;
    this.az = az;
    this.nx = nx;
    this.ny = ny;
    this.nz = nz;
    gaveUp = false;
    excess = 0;
    return distance;
  }

  /** The same, for a point and a normal that are given in a frame. */
  double setIn(
      Frame frame,
      double distance,
      double ax,
      double ay,
      double az,
      double nx,
      double ny,
      double nz) {
    return set(
        distance,
        frame.x + frame.outX(ax, ay, az),
        frame.y + frame.outY(ax, ay, az),
        frame.z + frame.outZ(ax, ay, az),
        frame.outX(nx, ny, nz),
        frame.outY(nx, ny, nz),
        frame.outZ(nx, ny, nz));
  }

  void copy(Separation other) {
    set(other.distance, other.ax, other.ay, other.az, other.nx, other.ny, other.nz);
    gaveUp = other.gaveUp;
    excess = other.excess;
  }

  /** Becomes the answer for the same shapes in the other order. */
  void mirror() {
    ax = pointBX();
    ay = pointBY();
    az = pointBZ();
    nx = -nx;
    ny = -ny;
    nz = -nz;
  }

  @Override
  public String toString() {
    return "Separation[distance=%s, pointA=%s, pointB=%s, normal=%s]"
        .formatted(distance, pointA(), pointB(), normal());
  }
}
