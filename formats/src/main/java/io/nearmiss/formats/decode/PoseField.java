package io.nearmiss.formats.decode;

import io.nearmiss.formats.decode.Unit.Quantity;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a column can hold, with the names it usually goes by: in lower case, without punctuation or
 * unit. A field's own name beats a usual name, which beats a vague one.
 */
enum PoseField {
  TIME(
      Quantity.TIME,
      "t|ts|(field)?(header)?(time)?stamp|datetime|(unix|epoch|utc|iso|elapsed|sim)time(stamp)?"
          + "|time(stamp)?(utc|unix|epoch|iso)",
      "epoch|utc|secs?|seconds|elapsed|now|tst|timesteptime|basedatetime"),
  /** The second half of a ROS stamp. */
  NANOSEC(null, "(field)?(header)?(stamp|time)?(nanosec|nsecs?)", ""),
  FRAME(null, "frame(no|nr|num|number|idx|index)", "frameid"),
  BODY(
      null,
      "(body|robot|agent|vehicle|agv|amr|drone|uav|tag|track|object|person|ped|pedestrian|device"
          + "|asset|entity|actor)(id|name)|robot|agent|vehicle|agv|amr|drone|icao24|mmsi|serialnumber",
      "id|name|tag|uuid|callsign|hex"),
  X(Quantity.LENGTH, position('x', 0) + "|easting", ""),
  Y(Quantity.LENGTH, position('y', 1) + "|northing", ""),
  Z(Quantity.LENGTH, position('z', 2), ""),
  QX(null, quaternion('x'), ""),
  QY(null, quaternion('y'), ""),
  QZ(null, quaternion('z'), ""),
  QW(null, quaternion('w'), ""),
  /** A rotation vector: the axis, as long as the angle. */
  ROTVEC_X(Quantity.ANGLE, "rotvecx", ""),
  ROTVEC_Y(Quantity.ANGLE, "rotvecy", ""),
  ROTVEC_Z(Quantity.ANGLE, "rotvecz", ""),
  YAW(
      Quantity.ANGLE,
      "(pose|position|orientation)?(yaw|theta|psi)(est|angle)?",
      "orientation|angle"),
  PITCH(Quantity.ANGLE, "(pose|orientation)?pitch(est|angle)?", ""),
  ROLL(Quantity.ANGLE, "(pose|orientation)?roll(est|angle)?", ""),
  /** A yaw beside x and y; a compass direction beside lat and lon. */
  HEADING(Quantity.ANGLE, "hdg|headingangle", "track|course|cog"),
  LAT(null, "(gps|position|location)?lat(itude)?", ""),
  LON(null, "(gps|position|location)?(lon|lng|long|longitude)", ""),
  ALT(Quantity.LENGTH, "(gps|position|location)?alt(itude)?", ""),
  SITE(null, "siteid|mapid|floor(id)?", "level(name|id)|floor(name|no|number)|storey"),
  MODEL(null, "", ""),
  GROUP(null, "", "");

  static final int NO_MATCH = 0;
  static final int VAGUE = 1;
  static final int USUAL = 2;
  static final int OWN = 3;

  final @Nullable Quantity quantity;
  private final Pattern usual;
  private final Pattern vague;

  PoseField(@Nullable Quantity quantity, String usual, String vague) {
    this.quantity = quantity;
    this.usual = Pattern.compile(usual);
    this.vague = Pattern.compile(vague);
  }

  static @Nullable PoseField named(String key) {
    return Arrays.stream(values()).filter(f -> f.key().equals(key)).findAny().orElse(null);
  }

  static String keys() {
    return Arrays.stream(values()).map(PoseField::key).collect(Collectors.joining(", "));
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isText() {
    return this == BODY || this == SITE || this == MODEL || this == GROUP;
  }

  /** How surely a column of this name holds the field. */
  int match(ColumnName name) {
    // In stamp.nanosec the unit is the name.
    boolean isNanosec = NANOSEC.usual.matcher(name.squeezed()).matches();
    if (this == NANOSEC || isNanosec) {
      return this == NANOSEC && isNanosec ? USUAL : NO_MATCH;
    }
    String stem = name.stem();
    if (stem.isEmpty()) {
      return NO_MATCH;
    }
    if (stem.equals(key())) {
      return OWN;
    }
    return usual.matcher(stem).matches() ? USUAL : vague.matcher(stem).matches() ? VAGUE : NO_MATCH;
  }

  private static String position(char axis, int index) {
    return "(field)?(pose){0,2}(p|t|pos|position|loc|location|translation|coord|cent(er|re)|prsr)?"
        + axis
        + "(pos|position|coord|coordinate|est|cent(er|re))?|(pos|position|translation)"
        + index;
  }

  private static String quaternion(char axis) {
    return "(field)?(pose){0,2}(q|quat|quaternion|orientation|qrs)q?" + axis;
  }
}
