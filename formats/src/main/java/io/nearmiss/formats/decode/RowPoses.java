package io.nearmiss.formats.decode;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.RejectionReason;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Makes poses of rows that share their columns. One instance serves one thread. */
public final class RowPoses {
  private final Columns columns;
  private final PoseContext context;
  private final boolean geographic;
  private final PoseField turn;
  private final boolean compass;
  private final Times times;
  private final FieldReader fields;
  private final Doubts doubts = new Doubts();
  private final double[] quaternion = new double[4];

  public RowPoses(Columns columns, PoseContext context) {
    this.columns = columns;
    this.context = context;
    geographic = columns.isGeographic();
    turn = columns.turn();
    compass = columns.hasCompass();
    times = new Times(columns.unitOf(PoseField.TIME));
    fields = new FieldReader(columns, context, times);
  }

  public Columns columns() {
    return columns;
  }

  /** The row's pose, or why it has none. */
  public Reading read(Row row, RecordSource source) {
    String body = body(row, source);
    if (body.isEmpty()) {
      return new Unusable(
          source,
          RejectionReason.BAD_ID,
          columns.has(PoseField.BODY)
              ? columns.nameOf(PoseField.BODY) + " is empty"
              : "it names no body; say which value does with --map body=NAME");
    }
    long time;
    try {
      time = fields.time(row);
    } catch (BadValue e) {
      return new Unusable(source, RejectionReason.UNDECODABLE, fields.blame(e), body, null);
    }
    try {
      return pose(row, time, body, source);
    } catch (BadValue e) {
      return new Unusable(source, RejectionReason.UNDECODABLE, fields.blame(e), body, time);
    }
  }

  /** How the rows so far were understood. */
  public String describe() {
    return new LayoutText(columns, context, times).describe();
  }

  /**
   * Reports what the rows so far, taken together, cast doubt on.
   *
   * @throws UnusableInputException if they could as well be read another way
   */
  public void review(Consumer<String> warnings) {
    doubts.review(columns, times, warnings);
  }

  boolean hasPoses() {
    return doubts.sawAnyPose();
  }

  private Reading pose(Row row, long time, String body, RecordSource source) {
    double x = fields.required(row, geographic ? PoseField.LON : PoseField.X);
    double y = fields.required(row, geographic ? PoseField.LAT : PoseField.Y);
    double z = fields.optional(row, PoseField.Z) + fields.optional(row, PoseField.ALT);
    if (geographic) {
      Projection projection = context.projection();
      if (projection == null) {
        String detail = "it is in lat and lon, so the scene needs an origin: {lat, lon, alt}";
        return new Unusable(source, RejectionReason.UNDECODABLE, detail, body, time);
      }
      if (!(Math.abs(y) <= 90 && Math.abs(x) <= 360)) {
        RejectionReason reason =
            Double.isFinite(x + y) ? RejectionReason.TOO_FAR : RejectionReason.NOT_FINITE;
        String detail = "lat " + y + ", lon " + x + " is no place on Earth, in degrees";
        return new Unusable(source, reason, detail, body, time);
      }
      doubts.sawAltitude(z);
      Vector3 local = projection.toLocal(y, x, z);
      x = local.x();
      y = local.y();
      z = fields.isGiven(row, PoseField.ALT) ? local.z() : z;
    }
    readOrientation(row);
    doubts.sawPose(time);
    return new ReceivedPose(
        time,
        body,
        x,
        y,
        z,
        quaternion[0],
        quaternion[1],
        quaternion[2],
        quaternion[3],
        fields.text(row, PoseField.SITE),
        fields.text(row, PoseField.MODEL),
        fields.text(row, PoseField.GROUP),
        source);
  }

  private void readOrientation(Row row) {
    if (fields.isGiven(row, PoseField.QW)
        || fields.isGiven(row, PoseField.QZ)
        || fields.isGiven(row, PoseField.QY)
        || fields.isGiven(row, PoseField.QX)) {
      boolean planar = !fields.has(PoseField.QX);
      quaternion[0] = planar ? 0 : fields.required(row, PoseField.QX);
      quaternion[1] = planar ? 0 : fields.required(row, PoseField.QY);
      quaternion[2] = fields.required(row, PoseField.QZ);
      quaternion[3] = fields.required(row, PoseField.QW);
      return;
    }
    double yaw = fields.optional(row, turn);
    doubts.sawTurn(yaw);
    if (compass && fields.isGiven(row, turn)) {
      yaw = Math.PI / 2 - yaw;
    }
    setAngles(yaw, fields.optional(row, PoseField.PITCH), fields.optional(row, PoseField.ROLL));
  }

  /** Intrinsic z-y-x. */
  private void setAngles(double yaw, double pitch, double roll) {
    double sinYaw = StrictMath.sin(yaw / 2);
    double cosYaw = StrictMath.cos(yaw / 2);
    double sinPitch = StrictMath.sin(pitch / 2);
    double cosPitch = StrictMath.cos(pitch / 2);
    double sinRoll = StrictMath.sin(roll / 2);
    double cosRoll = StrictMath.cos(roll / 2);
    quaternion[0] = cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll;
    quaternion[1] = cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll;
    quaternion[2] = sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll;
    quaternion[3] = cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll;
  }

  private String body(Row row, RecordSource source) {
    if (fields.has(PoseField.BODY)) {
      return fields.text(row, PoseField.BODY);
    }
    byte[] key = source.key();
    return requireNonNullElse(
        context.defaultBody(), key == null ? "" : new String(key, StandardCharsets.UTF_8));
  }
}
