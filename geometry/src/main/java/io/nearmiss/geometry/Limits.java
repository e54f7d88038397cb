package io.nearmiss.geometry;

import java.util.Arrays;

/** The range of lengths within which no product in a query overflows or vanishes. */
final class Limits {
  static final double SMALLEST = 1e-30;
  static final double LARGEST = 1e30;

  private Limits() {}

  static double size(String name, double value) {
    if (!(value > 0) || !Double.isFinite(value)) {
      throw new IllegalArgumentException(name + " must be positive and finite, not " + value);
    }
    if (value < SMALLEST || value > LARGEST) {
      throw new IllegalArgumentException(name + " must be from 1e-30 to 1e30, not " + value);
    }
    return value;
  }

  static void point(String name, double x, double y, double z) {
    if (!(Scalars.square(x, y, z) <= LARGEST * LARGEST)) {
      throw new IllegalArgumentException(
          name + " must be finite and within 1e30 of the origin, not " + list(x, y, z));
    }
  }

  static Vector3 point(String name, Vector3 point) {
    point(name, point.x(), point.y(), point.z());
    return point;
  }

  static void position(Transform pose) {
    point("a position", pose.x(), pose.y(), pose.z());
  }

  static void finite(String name, double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(name + " must be finite, not " + value);
    }
  }

  static void somePoints(int count) {
    if (count == 0) {
      throw new IllegalArgumentException("there must be at least one point");
    }
  }

  static void wholePoints(double[] coordinates, int dimensions) {
    somePoints(coordinates.length);
    if (coordinates.length % dimensions != 0) {
      throw new IllegalArgumentException(
          "each point needs "
              + dimensions
              + " coordinates, but there are "
              + coordinates.length
              + " in all");
    }
  }

  static String list(double... values) {
    return Arrays.toString(values);
  }
}
