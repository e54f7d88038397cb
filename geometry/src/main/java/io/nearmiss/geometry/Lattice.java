package io.nearmiss.geometry;

import io.nearmiss.geometry.MinkowskiDifference.Vertex;

/**
 * Rounds vertices to a grid 2^48 times finer than the shapes, on which 128-bit integers decide
 * exactly which side of a triangle a point is on.
 */
final class Lattice {
  private static final int BITS = 48;

  private double stepsPerUnit;
  private double rounder;

  /** Suits coordinates of up to four times the scale. */
  void fit(double scale) {
    long exponent = Math.getExponent(scale) + 1L - BITS;
    stepsPerUnit = Double.longBitsToDouble((Double.MAX_EXPONENT - exponent) << 52);
    rounder = 0x1.8p52 / stepsPerUnit;
  }

  void snap(Vertex vertex) {
    vertex.x = (vertex.x + rounder) - rounder;
    vertex.y = (vertex.y + rounder) - rounder;
    vertex.z = (vertex.z + rounder) - rounder;
  }

  /** {@code a b - c d} in square steps, with no cancellation, for multiples of a step. */
  double minor(double a, double b, double c, double d) {
    long low = low(steps(a), steps(b), steps(c), steps(d));
    long high = high(steps(a), steps(b), steps(c), steps(d));
    return (double) (high + (low >>> 63)) * 0x1p64 + (double) low;
  }

  /**
   * Whether a point is strictly on the side of triangle abc from which it runs anticlockwise. The
   * point must be within 2^20 steps of the plane: the terms wrap around, but then their sum fits.
   */
  boolean isAbove(Vertex a, Vertex b, Vertex c, Vertex point) {
    long sumHigh = 0;
    long sumLow = 0;
    for (int axis = 0; axis < 3; axis++) {
      long eu = steps(a, b, axis + 1);
      long ev = steps(a, b, axis + 2);
      long fu = steps(a, c, axis + 1);
      long fv = steps(a, c, axis + 2);
      long height = steps(a, point, axis);
      long low = low(eu, fv, ev, fu);
      long high = high(eu, fv, ev, fu) + (low >>> 63);
      long termLow = low * height;
      sumLow += termLow;
      sumHigh +=
          high * height + Math.multiplyHigh(low, height) + (isBelow(sumLow, termLow) ? 1 : 0);
    }
    return sumHigh > 0 || (sumHigh == 0 && sumLow != 0);
  }

  private long steps(Vertex from, Vertex to, int axis) {
    return steps(axis % 3 == 0 ? to.x - from.x : axis % 3 == 1 ? to.y - from.y : to.z - from.z);
  }

  private long steps(double length) {
    return (long) (length * stepsPerUnit);
  }

  // The two halves of a b - c d.

  private static long low(long a, long b, long c, long d) {
    return a * b - c * d;
  }

  private static long high(long a, long b, long c, long d) {
    return Math.multiplyHigh(a, b) - Math.multiplyHigh(c, d) - (isBelow(a * b, c * d) ? 1 : 0);
  }

  private static boolean isBelow(long a, long b) {
    return Long.compareUnsigned(a, b) < 0;
  }
}
