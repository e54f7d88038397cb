package io.nearmiss.formats.decode;

/** Which way the x, y and z of a source point. */
public enum Axes {
  /** As in ROS, and everywhere in nearmiss. */
  Z_UP("z-up"),
  /** Right-handed with y up, as in motion capture and most graphics. */
  Y_UP("y-up"),
  /** North, east and down, with a body's x forward, y right and z down, as in autopilots. */
  NED("ned");

  private static final double ROOT_HALF = Math.sqrt(0.5);

  private final String word;

  Axes(String word) {
    this.word = word;
  }

  /** Turns x, y and z, in place, so that z is up. */
  void rightPosition(double[] p) {
    if (this == Y_UP) {
      set(p, p[0], 0 - p[2], p[1]);
    } else if (this == NED) {
      set(p, p[1], p[0], 0 - p[2]);
    }
  }

  /** Does the same for a quaternion, with w last. The body's own axes are turned too. */
  void rightOrientation(double[] q) {
    if (this == Y_UP) {
      rightPosition(q);
    } else if (this == NED) {
      double w = ROOT_HALF * (q[3] + q[2]);
      set(q, ROOT_HALF * (q[0] + q[1]), ROOT_HALF * (q[0] - q[1]), ROOT_HALF * (q[3] - q[2]));
      q[3] = w;
    }
  }

  @Override
  public String toString() {
    return word;
  }

  private static void set(double[] values, double x, double y, double z) {
    values[0] = x;
    values[1] = y;
    values[2] = z;
  }
}
