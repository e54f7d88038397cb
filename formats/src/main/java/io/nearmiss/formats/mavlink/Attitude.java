package io.nearmiss.formats.mavlink;

/** How a vehicle is turned, in radians about MAVLink's axes: north, east and down. */
record Attitude(double roll, double pitch, double yaw) {
  static final Attitude LEVEL = new Attitude(0, 0, 0);

  static Attitude ofQuaternion(double w, double x, double y, double z) {
    double squared = w * w + x * x + y * y + z * z;
    return new Attitude(
        StrictMath.atan2(2 * (w * x + y * z), w * w - x * x - y * y + z * z),
        StrictMath.asin(Math.max(-1, Math.min(1, 2 * (w * y - x * z) / squared))),
        StrictMath.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z));
  }

  boolean isFinite() {
    return Double.isFinite(roll + pitch + yaw);
  }

  /**
   * The x, y, z and w of the same rotation, for a body that is forward-left-up in east-north-up.
   */
  double[] toEastNorthUp() {
    double sinYaw = StrictMath.sin(Math.PI / 4 - yaw / 2);
    double cosYaw = StrictMath.cos(Math.PI / 4 - yaw / 2);
    double sinPitch = StrictMath.sin(-pitch / 2);
    double cosPitch = StrictMath.cos(pitch / 2);
    double sinRoll = StrictMath.sin(roll / 2);
    double cosRoll = StrictMath.cos(roll / 2);
    return new double[] {
      cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll,
      cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll,
      sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll,
      cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll
    };
  }
}
