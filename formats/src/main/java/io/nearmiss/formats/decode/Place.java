package io.nearmiss.formats.decode;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A position under a name of its own, such as {@code data.coordinates.x} or {@code rover_lat}.
 *
 * @param column the column of its x or its latitude
 */
record Place(int column, ColumnName name) {
  private static final String POSITION_WORDS =
      "pos|position|pose|loc|location|coords?|coordinates?|translation|cent(er|re)";
  private static final Pattern SURE =
      Pattern.compile(POSITION_WORDS + "|vehicle|robot|agent|body|tag|object|person|drone|gps");
  private static final Pattern POSITION_ENDING =
      Pattern.compile("(?i)([^\\p{L}\\p{N}](" + POSITION_WORDS + "))+$");
  private static final Pattern AXIS_ENDING =
      Pattern.compile("(?i)[^\\p{L}\\p{N}]*(x|0|lat|latitude)(?!.*(x|0|lat)).*$");
  private static final Pattern LATITUDE = Pattern.compile("lat|latitude");

  /** Words of the other things that have an x and a y. */
  static final Pattern NO_POSITION =
      Pattern.compile(
          "[fgmqvw]|d?vel|velocity|speed|twist|linear|angular|rates?|acc|accel.*|gyro.*|mag.*|force"
              + "|torque|wind|gravity|orientation|rot|rotation|quat.*|euler|angles?|size|scale|dim.*"
              + "|extents?|min|max|err|errors?|std|stddev|sigma|var|variance|cov|accuracy|bias"
              + "|offset|delta|dir|direction|pixel|px|goal|target|setpoint|sp|cmd|ref|desired|home"
              + "|origin|start|end|dest|destination|waypoint|anchor");

  /** The places among some columns. Those that are called positions put the rest aside. */
  static List<Place> among(ColumnNames names) {
    List<Place> all =
        names
            .all()
            .filter(i -> beginsPair(names, i))
            .mapToObj(i -> new Place(i, names.get(i)))
            .filter(place -> !place.name.isOuter() && !place.name.hasWord(NO_POSITION))
            .toList();
    List<Place> sure = all.stream().filter(Place::isSure).toList();
    // Many things have an x and a y, but a lone latitude is the body's.
    return sure.isEmpty() && (all.size() > 1 || all.stream().allMatch(Place::isGeographic))
        ? all
        : sure;
  }

  boolean isGeographic() {
    return LATITUDE.matcher(name.lastWord()).matches();
  }

  /** Whose it is: {@code amr1} for {@code /amr1/odom/pose/pose/position/x}. */
  String owner() {
    String path = AXIS_ENDING.matcher(name.written()).replaceFirst("");
    return SourceWords.owner(POSITION_ENDING.matcher(path).replaceFirst("").replace('.', '/'));
  }

  private boolean isSure() {
    List<String> scope = name.scope();
    return SURE.matcher(scope.get(scope.size() - 1)).matches();
  }

  private static boolean beginsPair(ColumnNames names, int column) {
    ColumnName name = names.get(column);
    List<String> seconds =
        switch (name.lastWord()) {
          case "x" -> List.of("y");
          case "0" -> name.stem().matches(".*(pos|position|location)0") ? List.of("1") : List.of();
          case "lat", "latitude" -> List.of("lon", "lng", "long", "longitude");
          default -> List.of();
        };
    return name.words().size() > 1
        && seconds.stream()
            .anyMatch(word -> names.twin(column, name.lastWord(), word) != ColumnNames.NOT_FOUND);
  }
}
