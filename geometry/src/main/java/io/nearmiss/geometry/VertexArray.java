package io.nearmiss.geometry;

/** Lets a caller's array of coordinates stand in for a shape during one query. */
final class VertexArray {
  private final PosedCore posed = new PosedCore(Core.changing(this::support, /* curved= */ false));
  private double[] coordinates = {};
  private int dimensions;

  /** The array's hull, with its first point for an origin so that large coordinates cancel. */
  PosedCore hold(double[] coordinates, int dimensions) {
    Limits.wholePoints(coordinates, dimensions);
    this.coordinates = coordinates;
    this.dimensions = dimensions;
    posed.x = coordinates[0];
    posed.y = coordinates[1];
    posed.z = z(0);
    double farthest = 0;
    for (int i = 0; i < coordinates.length; i += dimensions) {
      Limits.point("a point", coordinates[i], coordinates[i + 1], z(i));
      farthest =
          Math.max(
              farthest,
              Scalars.square(
                  coordinates[i] - posed.x, coordinates[i + 1] - posed.y, z(i) - posed.z));
    }
    posed.reach = Math.sqrt(farthest);
    return posed;
  }

  private void support(double dx, double dy, double dz, double[] out) {
    double most = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < coordinates.length; i += dimensions) {
      double x = coordinates[i] - posed.x;
      double y = coordinates[i + 1] - posed.y;
      double z = z(i) - posed.z;
      double along = x * dx + y * dy + z * dz;
      if (along > most) {
        most = along;
        out[0] = x;
        out[1] = y;
        out[2] = z;
      }
    }
  }

  private double z(int point) {
    return dimensions == 3 ? coordinates[point + 2] : 0;
  }
}
