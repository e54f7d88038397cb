package io.nearmiss.job.decode;

import static java.util.stream.Collectors.joining;

import io.nearmiss.job.decode.Unit.Quantity;
import io.nearmiss.job.text.UnusableInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which column holds which field of a pose, and in what unit. */
public final class Columns {
  private static final List<Field> QUATERNION = List.of(Field.QX, Field.QY, Field.QZ, Field.QW);
  private static final Pattern NOT_A_UNIT =
      Pattern.compile("(?i)|-|utc|gmt|iso.*|unix|epoch|local|east|north|up");
  private static final int MOST_LISTED = 12;

  private final List<ColumnName> names;
  private final List<ColumnName> header;
  private final PoseContext context;
  private final Map<Field, List<Integer>> sources = new EnumMap<>(Field.class);
  private final Map<Field, List<Integer>> rivals = new EnumMap<>(Field.class);
  private final Map<Field, Unit> units = new EnumMap<>(Field.class);
  private final Set<Field> mapped = EnumSet.noneOf(Field.class);
  private final List<String> mappingsUsed = new ArrayList<>();

  private Columns(List<String> names, List<String> header, PoseContext context) {
    this.names = names.stream().map(ColumnName::of).toList();
    this.header = header.stream().map(ColumnName::of).toList();
    this.context = context;
    context.options().mappings.forEach(this::apply);
    for (Field field : Field.values()) {
      if (!mapped.contains(field)) {
        findByName(field);
      }
    }
  }

  /**
   * Works out what the columns hold.
   *
   * @param header where {@code names} come from a flag, the file's own, which may still give units
   * @throws UnusableInputException if they give no pose, or could give more than one
   */
  public static Columns of(List<String> names, List<String> header, PoseContext context) {
    Columns columns = new Columns(names, header, context);
    columns.chooseClock();
    columns.choosePosition();
    columns.refuseRivals();
    columns.checkQuaternion();
    columns.sources.keySet().forEach(columns::chooseUnit);
    columns.refuseHalfNamedLengths();
    return columns;
  }

  /** How many fields these names stand for, which tells a header from a title. */
  public static int recognised(List<String> names, PoseContext context) {
    return new Columns(names, List.of(), context).sources.size();
  }

  /** Whether a name, with any unit, stands for a field or is one that {@code --map} gives. */
  public static boolean isKnown(String name, PoseContext context) {
    return recognised(List.of(name), context) > 0
        || context.options().mappings.stream()
            .anyMatch(mapping -> List.of(mapping.source().split("\\+")).contains(name));
  }

  public static String fieldNames() {
    return Field.keys();
  }

  public static boolean isUnit(String text) {
    return Unit.named(text) != null;
  }

  /** The entries of {@code --map} that found their column here. */
  public List<String> mappingsUsed() {
    return mappingsUsed;
  }

  /** The columns that are read as numbers or times. */
  public int[] numeric() {
    return sources.entrySet().stream()
        .filter(entry -> !entry.getKey().isText())
        .flatMap(entry -> entry.getValue().stream())
        .mapToInt(Integer::intValue)
        .sorted()
        .toArray();
  }

  public boolean startsWithBody() {
    return sourcesOf(Field.BODY).contains(0);
  }

  boolean has(Field field) {
    return sources.containsKey(field);
  }

  List<Integer> sourcesOf(Field field) {
    return sources.getOrDefault(field, List.of());
  }

  /** The unit that a flag or a name gives. */
  @Nullable Unit unitOf(Field field) {
    return units.get(field);
  }

  String nameOf(Field field) {
    return sourcesOf(field).stream().map(i -> names.get(i).written()).collect(joining("+"));
  }

  String unusedNames() {
    return listed(IntStream.range(0, names.size()).filter(i -> !isUsed(i)));
  }

  private boolean isUsed(int column) {
    return sources.values().stream().anyMatch(columns -> columns.contains(column));
  }

  // An entry that names no column here may be meant for another file.
  private void apply(Mapping mapping) {
    Field field = mapping.field();
    if (mapping.source().equals(Mapping.NOTHING)) {
      mapped.add(field);
      return;
    }
    List<Integer> found = List.of(find(mapping.source()));
    if (found.contains(-1) && (field.isText() || field == Field.TIME)) {
      found = Arrays.stream(mapping.source().split("\\+", -1)).map(this::find).toList();
    }
    if (!found.contains(-1)) {
      mappingsUsed.add(mapping.written());
      if (mapped.add(field)) {
        sources.put(field, found);
      }
    }
  }

  private int find(String source) {
    ColumnName wanted = ColumnName.of(source);
    return IntStream.concat(
            IntStream.range(0, names.size()).filter(i -> names.get(i).written().equals(source)),
            IntStream.range(0, names.size()).filter(i -> names.get(i).answersTo(wanted)))
        .findFirst()
        .orElse(-1);
  }

  private void findByName(Field field) {
    int best = Field.VAGUE;
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int match = field.match(names.get(i));
      if (match >= best && !isUsed(i)) {
        if (match > best) {
          found.clear();
        }
        best = match;
        found.add(i);
      }
    }
    if (!found.isEmpty()) {
      sources.put(field, List.of(found.get(0)));
    }
    if (found.size() > 1) {
      rivals.put(field, found);
    }
  }

  private void chooseClock() {
    if (has(Field.FRAME) && context.framesPerSecond() != null && !mapped.contains(Field.TIME)) {
      drop(Field.TIME, Field.NANOSEC);
    } else if (has(Field.TIME)) {
      drop(Field.FRAME);
      if (!mapped.contains(Field.NANOSEC) && !nameOf(Field.TIME).matches("(?i).*secs?")) {
        drop(Field.NANOSEC);
      }
    } else if (has(Field.FRAME)) {
      throw new UnusableInputException(
          "it has frame numbers but no times; give the frames per second with --fps");
    } else {
      throw missing(Field.TIME);
    }
  }

  private void choosePosition() {
    boolean geographic =
        has(Field.LAT)
            && has(Field.LON)
            && (mapped.contains(Field.LAT) || !has(Field.X) || !has(Field.Y));
    if (geographic) {
      drop(Field.X, Field.Y);
      drop(has(Field.ALT) && !mapped.contains(Field.Z) ? Field.Z : Field.ALT);
    } else {
      if (!has(Field.X) || !has(Field.Y)) {
        throw missing(has(Field.LAT) ? Field.LON : has(Field.X) ? Field.Y : Field.X);
      }
      drop(Field.LAT, Field.LON);
      drop(has(Field.Z) && !mapped.contains(Field.ALT) ? Field.ALT : Field.Z);
      // Away from a map, "track" is as likely to be an id as a direction.
      if (has(Field.HEADING)
          && !mapped.contains(Field.HEADING)
          && Field.HEADING.match(names.get(sourcesOf(Field.HEADING).get(0))) == Field.VAGUE) {
        drop(Field.HEADING);
      }
    }
    drop(has(Field.YAW) && !mapped.contains(Field.HEADING) ? Field.HEADING : Field.YAW);
  }

  private void drop(Field... fields) {
    for (Field field : fields) {
      sources.remove(field);
      rivals.remove(field);
    }
  }

  private void refuseRivals() {
    if (rivals.isEmpty()) {
      return;
    }
    Field field = rivals.keySet().iterator().next();
    List<Integer> columns = rivals.getOrDefault(field, List.of());
    throw new UnusableInputException(
        "%s could be any of %s; choose with --map %s=NAME, or by position with --columns"
            .formatted(field.key(), listed(columns.stream().mapToInt(i -> i)), field.key()));
  }

  // A robot on a floor may log qz and qw alone.
  private void checkQuaternion() {
    List<Field> present = QUATERNION.stream().filter(this::has).toList();
    if (!present.isEmpty() && !present.equals(List.of(Field.QZ, Field.QW))) {
      for (Field part : QUATERNION) {
        if (!has(part)) {
          throw missing(part);
        }
      }
    }
  }

  private void chooseUnit(Field field) {
    Quantity quantity = field.quantity;
    if (quantity == null) {
      return;
    }
    Unit unit = context.options().unitOf(quantity);
    int column = sourcesOf(field).get(0);
    ColumnName name = names.get(column);
    if (name.unit().isEmpty() && column < header.size()) {
      name = header.get(column);
    }
    if (unit == null && !NOT_A_UNIT.matcher(name.unit()).matches()) {
      unit = Unit.named(name.unit());
      if (unit == null || unit.quantity != quantity) {
        throw new UnusableInputException(
            "the unit of %s is not known; give it with %s %s"
                .formatted(BadValue.quote(name.written()), quantity.flag, quantity.choices()));
      }
    }
    if (unit != null) {
      units.put(field, unit);
    }
  }

  private void refuseHalfNamedLengths() {
    for (Field named : List.of(Field.X, Field.Y)) {
      for (Field bare : List.of(Field.X, Field.Y, Field.Z)) {
        if (units.getOrDefault(named, Unit.METRES) != Unit.METRES
            && has(bare)
            && !units.containsKey(bare)) {
          throw new UnusableInputException(
              "'%s' names its unit but '%s' does not; settle it with --length-unit"
                  .formatted(nameOf(named), nameOf(bare)));
        }
      }
    }
  }

  private UnusableInputException missing(Field field) {
    return new UnusableInputException(
        "there is no %s among %s; say which it is with --map %s=NAME"
            .formatted(
                field.key(),
                names.isEmpty() ? "its values" : listed(IntStream.range(0, names.size())),
                field.key()));
  }

  private String listed(IntStream columns) {
    List<String> all =
        columns
            .mapToObj(i -> names.get(i).written())
            .filter(name -> !name.isEmpty() && !name.equals(Mapping.NOTHING))
            .map(BadValue::quote)
            .toList();
    return all.stream().limit(MOST_LISTED).collect(joining(", "))
        + (all.size() > MOST_LISTED ? " and " + (all.size() - MOST_LISTED) + " more" : "");
  }
}
