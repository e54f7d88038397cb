package io.nearmiss.formats.decode;

/** Reads a row's orientation, in whichever form it has, as a quaternion with z up. */
final class Orientations {
  /** What AIS writes for a ship that has no compass. */
  private static final double NO_HEADING = 511 * Unit.DEGREES.size;

  /** The last one read: x, y, z and w. */
  final double[] quaternion = new double[4];

  private final FieldReader fields;
  private final Doubts doubts;
  private final PoseField turn;
  private final boolean compass;
  private final Axes axes;

  Orientations(Columns columns, FieldReader fields, Doubts doubts, Axes axes) {
    this.fields = fields;
    this.doubts = doubts;
    this.turn = columns.turn();
    this.compass = columns.hasCompass();
    this.axes = axes;
  }

  /** Returns whether the row says which way the body faces. */
  boolean read(Row row) {
    if (fields.isGiven(row, PoseField.QW)
        || fields.isGiven(row, PoseField.QZ)
        || fields.isGiven(row, PoseField.QY)
        || fields.isGiven(row, PoseField.QX)) {
      readQuaternion(row);
    } else if (fields.isGiven(row, PoseField.ROTVEC_X)) {
      readRotationVector(row);
    } else {
      return readAngles(row);
    }
    axes.rightOrientation(quaternion);
    return true;
  }

  private void readQuaternion(Row row) {
    boolean planar = !fields.has(PoseField.QX);
    quaternion[0] = planar ? 0 : fields.required(row, PoseField.QX);
    quaternion[1] = planar ? 0 : fields.required(row, PoseField.QY);
    quaternion[2] = fields.required(row, PoseField.QZ);
    quaternion[3] = fields.required(row, PoseField.QW);
  }

  private void readRotationVector(Row row) {
    double x = fields.required(row, PoseField.ROTVEC_X);
    double y = fields.required(row, PoseField.ROTVEC_Y);
    double z = fields.required(row, PoseField.ROTVEC_Z);
    double angle = Math.sqrt(x * x + y * y + z * z);
    double scale = angle == 0 ? 0 : StrictMath.sin(angle / 2) / angle;
    quaternion[0] = x * scale;
    quaternion[1] = y * scale;
    quaternion[2] = z * scale;
    quaternion[3] = StrictMath.cos(angle / 2);
  }

  /** A yaw is about whichever axis is up, so only NED's, which runs clockwise, needs righting. */
  private boolean readAngles(Row row) {
    double written = fields.optional(row, turn);
    boolean given = fields.isGiven(row, turn) && !(compass && written == NO_HEADING);
    double yaw = given ? written : 0;
    double pitch = fields.optional(row, PoseField.PITCH);
    double roll = fields.optional(row, PoseField.ROLL);
    doubts.sawAngles(yaw, pitch, roll);
    boolean clockwise = given && (compass || axes == Axes.NED);
    setAngles(clockwise ? Math.PI / 2 - yaw : yaw, axes == Axes.NED ? -pitch : pitch, roll);
    return given;
  }

  /** Intrinsic z-y-x. */
  private void setAngles(double yaw, double pitch, double roll) {
    double sinYaw = sinHalf(yaw);
    double cosYaw = cosHalf(yaw);
    double sinPitch = sinHalf(pitch);
    double cosPitch = cosHalf(pitch);
    double sinRoll = sinHalf(roll);
    double cosRoll = cosHalf(roll);
    quaternion[0] = cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll;
    quaternion[1] = cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll;
    quaternion[2] = sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll;
    quaternion[3] = cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll;
  }

  // Most rows have no pitch or roll, and StrictMath's functions are native calls.
  private static double sinHalf(double angle) {
    return angle == 0 ? angle : StrictMath.sin(angle / 2);
  }

  private static double cosHalf(double angle) {
    return angle == 0 ? 1 : StrictMath.cos(angle / 2);
  }
}
