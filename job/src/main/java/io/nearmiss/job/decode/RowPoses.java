package io.nearmiss.job.decode;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.nearmiss.geometry.Vector3;
import io.nearmiss.job.pose.Origin;
import io.nearmiss.job.pose.Reading;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.pose.Unusable;
import io.nearmiss.job.text.UnusableInputException;
import io.nearmiss.schemas.RejectionReason;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes poses of rows that share their columns. One instance serves one thread. */
public final class RowPoses {
  /** Where a field lies in a row. A joined one goes on in further columns. */
  private record Source(int position, boolean joined, double scale) {}

  private static final Source ABSENT = new Source(Integer.MAX_VALUE, false, 1);
  private static final double LARGEST_FRAME_MICROS = 1e18;

  /** A little over a full turn in radians. */
  private static final double FULL_TURN = 6.3;

  /** Metres. Airliners cruise below this, and above as many feet. */
  private static final double CEILING = 20_000;

  private final Columns columns;
  private final PoseContext context;
  private final EnumMap<Field, Source> sources = new EnumMap<>(Field.class);
  private final boolean geographic;
  private final Field turn;
  private final boolean compass;
  private final Times times;
  private final Ids ids = new Ids();
  private final double[] quaternion = new double[4];

  /** The field being read, to blame for a bad value. */
  private Field current = Field.TIME;

  private long poses;
  private long turnsLikeDegrees;
  private long altitudesLikeFeet;
  private long repeatedTimes;
  private long previousTime;

  public RowPoses(Columns columns, PoseContext context) {
    this.columns = columns;
    this.context = context;
    geographic = columns.has(Field.LAT);
    turn = columns.has(Field.HEADING) ? Field.HEADING : Field.YAW;
    compass = geographic && turn == Field.HEADING;
    times = new Times(columns.unitOf(Field.TIME));
    for (Field field : Field.values()) {
      List<Integer> positions = columns.sourcesOf(field);
      Unit unit = unitOf(field);
      if (!positions.isEmpty()) {
        sources.put(
            field,
            new Source(positions.get(0), positions.size() > 1, unit == null ? 1 : unit.size));
      }
    }
  }

  public Columns columns() {
    return columns;
  }

  /** The row's pose, or why it has none. */
  public Reading read(Row row, Origin origin) {
    String body = body(row, origin);
    if (body.isEmpty()) {
      return new Unusable(
          origin,
          RejectionReason.BAD_ID,
          columns.has(Field.BODY)
              ? columns.nameOf(Field.BODY) + " is empty"
              : "it names no body; say which value does with --map body=NAME");
    }
    long time;
    try {
      time = time(row);
    } catch (BadValue e) {
      return new Unusable(origin, RejectionReason.UNDECODABLE, blame(e), body, null);
    }
    try {
      return pose(row, time, body, origin);
    } catch (BadValue e) {
      return new Unusable(origin, RejectionReason.UNDECODABLE, blame(e), body, time);
    }
  }

  /** How the rows so far were understood. */
  public String describe() {
    List<String> parts = new ArrayList<>();
    for (Field field : Field.values()) {
      if (columns.has(field)) {
        String name = columns.nameOf(field);
        String unit = unitInWords(field);
        parts.add(
            field.key()
                + (name.equals(field.key()) ? "" : " from " + BadValue.quote(name))
                + (unit.isEmpty() ? "" : " (" + unit + ")"));
      } else if (field == Field.BODY && context.defaultBody() != null) {
        parts.add("body from the file's name");
      }
    }
    String unused = columns.unusedNames();
    return String.join(", ", parts) + (unused.isEmpty() ? "" : "; not used: " + unused);
  }

  /**
   * Reports what the rows so far, taken together, cast doubt on.
   *
   * @throws UnusableInputException if they could as well be read another way
   */
  public void review(Consumer<String> warnings) {
    if (turnsLikeDegrees * 5 > poses && unitOf(turn) == null) {
      String doubt =
          BadValue.quote(columns.nameOf(turn))
              + " goes past a full turn in radians, so it may be in degrees;"
              + " settle it with --angle-unit deg|rad";
      // Only "yaw" is defined to be in radians, which may be left unwrapped.
      if (!columns.nameOf(turn).equals(Field.YAW.key())) {
        throw new UnusableInputException(doubt);
      }
      warnings.accept(doubt);
    }
    if (altitudesLikeFeet * 5 > poses && columns.has(Field.ALT) && unitOf(Field.ALT) == null) {
      throw new UnusableInputException(
          BadValue.quote(columns.nameOf(Field.ALT))
              + " is above 20 km if in metres, so it may be in feet; settle it with --length-unit ft|m");
    }
    if (times.sawMixedUnits()) {
      warnings.accept(
          "some times have the size of seconds and some of a finer unit;"
              + " if they share one, give it with --time-unit");
    }
    if (repeatedTimes * 5 > poses && !columns.has(Field.BODY)) {
      warnings.accept(
          "it was read as one body, but many rows share a time;"
              + " if it holds several, name their column with --map body=NAME");
    }
  }

  boolean hasPoses() {
    return poses > 0;
  }

  private Reading pose(Row row, long time, String body, Origin origin) {
    double x = required(row, geographic ? Field.LON : Field.X);
    double y = required(row, geographic ? Field.LAT : Field.Y);
    double z = optional(row, Field.Z) + optional(row, Field.ALT);
    if (geographic) {
      Projection projection = context.projection();
      if (projection == null) {
        String detail = "it is in lat and lon, so the scene needs an origin: {lat, lon, alt}";
        return new Unusable(origin, RejectionReason.UNDECODABLE, detail, body, time);
      }
      if (!(Math.abs(y) <= 90 && Math.abs(x) <= 360)) {
        RejectionReason reason =
            Double.isFinite(x + y) ? RejectionReason.TOO_FAR : RejectionReason.NOT_FINITE;
        String detail = "lat " + y + ", lon " + x + " is no place on Earth, in degrees";
        return new Unusable(origin, reason, detail, body, time);
      }
      altitudesLikeFeet += z > CEILING ? 1 : 0;
      Vector3 local = projection.toLocal(y, x, z);
      x = local.x();
      y = local.y();
      z = isGiven(row, Field.ALT) ? local.z() : z;
    }
    readOrientation(row);
    repeatedTimes += poses++ > 0 && time == previousTime ? 1 : 0;
    previousTime = time;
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
        text(row, Field.SITE),
        text(row, Field.MODEL),
        text(row, Field.GROUP),
        origin);
  }

  private void readOrientation(Row row) {
    if (isGiven(row, Field.QW)
        || isGiven(row, Field.QZ)
        || isGiven(row, Field.QY)
        || isGiven(row, Field.QX)) {
      boolean planar = !sources.containsKey(Field.QX);
      quaternion[0] = planar ? 0 : required(row, Field.QX);
      quaternion[1] = planar ? 0 : required(row, Field.QY);
      quaternion[2] = required(row, Field.QZ);
      quaternion[3] = required(row, Field.QW);
      return;
    }
    double yaw = optional(row, turn);
    turnsLikeDegrees += Math.abs(yaw) > FULL_TURN && Math.abs(yaw) <= 360 ? 1 : 0;
    if (compass && isGiven(row, turn)) {
      yaw = Math.PI / 2 - yaw;
    }
    setAngles(yaw, optional(row, Field.PITCH), optional(row, Field.ROLL));
  }

  /** Intrinsic z-y-x. */
  private void setAngles(double yaw, double pitch, double roll) {
    double sinYaw = Math.sin(yaw / 2);
    double cosYaw = Math.cos(yaw / 2);
    double sinPitch = Math.sin(pitch / 2);
    double cosPitch = Math.cos(pitch / 2);
    double sinRoll = Math.sin(roll / 2);
    double cosRoll = Math.cos(roll / 2);
    quaternion[0] = cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll;
    quaternion[1] = cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll;
    quaternion[2] = sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll;
    quaternion[3] = cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll;
  }

  private long time(Row row) {
    Double framesPerSecond = context.framesPerSecond();
    if (framesPerSecond != null && sources.containsKey(Field.FRAME)) {
      double micros = required(row, Field.FRAME) * 1e6 / framesPerSecond;
      if (!(Math.abs(micros) < LARGEST_FRAME_MICROS)) {
        throw new BadValue(row.text(source(Field.FRAME).position), "is not a frame number");
      }
      return Math.round(micros);
    }
    Source source = locate(row, Field.TIME);
    if (source.joined) {
      char[] whole =
          columns.sourcesOf(Field.TIME).stream().map(row::text).collect(joining("T")).toCharArray();
      return times.read(whole, 0, whole.length, context.decimalMark());
    }
    long time = row.time(source.position, times, context.decimalMark());
    double nanos = optional(row, Field.NANOSEC);
    if (!(nanos >= 0 && nanos < 1e9)) {
      throw new BadValue(row.text(source(Field.NANOSEC).position), "is not part of a second");
    }
    return time + Math.round(nanos / 1000);
  }

  private String body(Row row, Origin origin) {
    if (sources.containsKey(Field.BODY)) {
      return text(row, Field.BODY);
    }
    byte[] key = origin.key();
    return requireNonNullElse(
        context.defaultBody(), key == null ? "" : new String(key, StandardCharsets.UTF_8));
  }

  private String text(Row row, Field field) {
    Source source = source(field);
    if (!source.joined) {
      return row.id(source.position, ids);
    }
    List<String> parts = columns.sourcesOf(field).stream().map(i -> row.id(i, ids)).toList();
    return parts.contains("") ? "" : String.join("-", parts);
  }

  private boolean isGiven(Row row, Field field) {
    return !row.isEmpty(source(field).position);
  }

  private double optional(Row row, Field field) {
    return isGiven(row, field) ? required(row, field) : 0;
  }

  private double required(Row row, Field field) {
    Source source = locate(row, field);
    return row.number(source.position, context.decimalMark()) * source.scale;
  }

  private Source locate(Row row, Field field) {
    current = field;
    Source source = source(field);
    if (row.isEmpty(source.position)) {
      throw new BadValue("is empty");
    }
    return source;
  }

  private Source source(Field field) {
    Source source = sources.get(field);
    return source == null ? ABSENT : source;
  }

  private String blame(BadValue fault) {
    return columns.nameOf(current) + " " + fault.getMessage();
  }

  private @Nullable Unit unitOf(Field field) {
    Unit unit = columns.unitOf(field);
    return unit == null && compass && field == Field.HEADING ? Unit.DEGREES : unit;
  }

  private String unitInWords(Field field) {
    if (field == Field.FRAME) {
      return String.valueOf(context.framesPerSecond()).replaceFirst("\\.0$", "") + " a second";
    }
    if (field.quantity == null) {
      return "";
    }
    return switch (field.quantity) {
      case TIME -> times.describe();
      case LENGTH -> requireNonNullElse(unitOf(field), Unit.METRES).symbol();
      case ANGLE ->
          requireNonNullElse(unitOf(field), Unit.RADIANS).symbol()
              + (compass && field == turn ? " clockwise from north" : "");
    };
  }
}
