package io.nearmiss.formats.decode;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** What a column may be, going by a word of its name, when the name is none of the usual ones. */
enum Likeness {
  HEIGHT("z|up|down|depth|alt|.*altitude|height|hgt|elevation|elev|ele|hmsl|amsl|agl"),
  ANGLE(
      "yaw|heading|hdg|theta|psi|phi|angle|bearing|azimuth|course|cog|orientation|rotation|rot"
          + "|quat|quaternion|attitude|euler|rz|q0"),
  CLOCK(".*time|.*stamp|date|utc|epoch|unix|clock"),
  ID("id|.{1,12}id|name|tag|label|uuid|serial|sn|mac|address|vin|plate|registration|icao|key"),
  FLOOR("level|floor|deck|map|building"),
  FRAME("frame");

  /** Words that make a column something else about the thing: its rate, its error or its goal. */
  private static final Pattern DERIVED =
      Pattern.compile(
          "[afgmv]|vel|velocity|speed|twist|linear|angular|rates?|dot|acc|accel.*|gyro.*|mag|force"
              + "|torque|wind|err|errors?|std|stddev|sigma|var|variance|cov|covariance|accuracy|bias"
              + "|delta|reset|valid|size|scale|goal|target|setpoint|sp|cmd|ref|desired|home|max|min"
              + "|steer.*|wheel|gimbal|camera|fork|lift|mast|joint|battery|charge|fuel|signal|log"
              + "|child");

  private static final Pattern ROTATION = Pattern.compile("q|quat.*|orientation|rot.*|euler");
  private static final Pattern BOX = Pattern.compile("width|length");

  private final Pattern words;

  Likeness(String words) {
    this.words = Pattern.compile(words);
  }

  /** The columns of this kind that are not in use. */
  List<Integer> among(ColumnNames names, IntPredicate used) {
    boolean hasBox = this == HEIGHT && names.all().anyMatch(i -> names.get(i).hasWord(BOX));
    return names
        .all()
        .filter(i -> !used.test(i) && fits(names.get(i)))
        .filter(i -> !hasBox || !names.get(i).lastWord().matches("height|depth"))
        .boxed()
        .toList();
  }

  private boolean fits(ColumnName name) {
    return name.hasWord(words)
        && !name.isOuter()
        && !name.hasWord(DERIVED)
        && !name.scope().contains("w")
        && !(this == HEIGHT && name.hasWord(ROTATION));
  }
}
