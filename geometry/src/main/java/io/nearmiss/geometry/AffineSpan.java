package io.nearmiss.geometry;

import io.nearmiss.geometry.MinkowskiDifference.Vertex;

/** Finds four vertices that span a difference, or else a direction in which it is flat. */
final class AffineSpan {
  private final MinkowskiDifference difference;

  /** As many as were found: one more than the dimension. */
  final int[] vertices = new int[4];

  /** Three unit vectors at right angles; those from the dimension on lead out of the span. */
  private final double[] basis = new double[9];

  AffineSpan(MinkowskiDifference difference) {
    this.difference = difference;
  }

  /** Returns the dimension: 0 for a point, 1 for a segment, 2 for a polygon, 3 for a solid. */
  int measure() {
    for (int i = 0; i < basis.length; i++) {
      basis[i] = i % 4 == 0 ? 1 : 0;
    }
    vertices[0] = difference.support(1, 0, 0);
    for (int dimension = 0; dimension < 3; dimension++) {
      if (!extend(dimension)) {
        return dimension;
      }
    }
    return 3;
  }

  double basis(int vector, int axis) {
    return basis[3 * vector + axis];
  }

  /** The direction in which the span lies clear of the origin, as a basis vector, or -1. */
  int clearOfOrigin(int dimension) {
    for (int vector = dimension; vector < 3; vector++) {
      if (Math.abs(offset(vector)) > difference.touching) {
        return vector;
      }
    }
    return -1;
  }

  double offset(int vector) {
    return difference.vertex(vertices[0]).dot(basis(vector, 0), basis(vector, 1), basis(vector, 2));
  }

  /** Adds the support point that lies farthest out of the span so far, if any does. */
  private boolean extend(int dimension) {
    double farthest = difference.touching;
    boolean found = false;
    for (int vector = dimension; vector < 3; vector++) {
      for (int side = -1; side <= 1; side += 2) {
        int index =
            difference.support(
                side * basis(vector, 0), side * basis(vector, 1), side * basis(vector, 2));
        double out = Math.abs(along(vector, index));
        if (out > farthest) {
          farthest = out;
          vertices[dimension + 1] = index;
          found = true;
        }
      }
    }
    for (int other = dimension + 1; found && other < 3; other++) {
      turnTowards(vertices[dimension + 1], dimension, other);
    }
    return found;
  }

  /** Turns two basis vectors in their plane until the vertex has no part along the second. */
  private void turnTowards(int index, int first, int second) {
    double cos = along(first, index);
    double sin = along(second, index);
    double length = Math.sqrt(cos * cos + sin * sin);
    for (int axis = 0; length > Limits.SMALLEST * difference.scale && axis < 3; axis++) {
      double u = basis(first, axis);
      double v = basis(second, axis);
      basis[3 * first + axis] = (cos * u + sin * v) / length;
      basis[3 * second + axis] = (cos * v - sin * u) / length;
    }
  }

  private double along(int vector, int index) {
    Vertex from = difference.vertex(vertices[0]);
    Vertex to = difference.vertex(index);
    return (to.x - from.x) * basis(vector, 0)
        + (to.y - from.y) * basis(vector, 1)
        + (to.z - from.z) * basis(vector, 2);
  }
}
