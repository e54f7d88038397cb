package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.Unit.Quantity;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The unit of each chosen column: the one that a flag gives, else the one in its name. */
final class ColumnUnits {
  private static final Pattern NOT_A_UNIT =
      Pattern.compile("(?i)|-|utc|gmt|iso.*|unix|epoch|local|east|north|up|a?msl|agl|wgs ?84");

  private final Map<PoseField, Unit> units = new EnumMap<>(PoseField.class);

  /**
   * Reads the units.
   *
   * @param header the file's own names, which give units where {@code names} do not
   * @throws UnusableInputException if a unit is unknown, or only some lengths have one
   */
  ColumnUnits(
      Map<PoseField, List<Integer>> sources,
      ColumnNames names,
      ColumnNames header,
      JsonPoseOptions flags) {
    sources.forEach(
        (field, columns) -> {
          int column = columns.get(0);
          boolean useHeader = names.get(column).unit().isEmpty() && column < header.size();
          choose(field, (useHeader ? header : names).get(column), flags);
        });
    refuseHalfNamedLengths(sources, names);
  }

  @Nullable Unit of(PoseField field) {
    return units.get(field);
  }

  private void choose(PoseField field, ColumnName name, JsonPoseOptions flags) {
    Quantity quantity = field.quantity;
    if (quantity == null) {
      return;
    }
    Unit unit = flags.unitOf(quantity);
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

  private void refuseHalfNamedLengths(Map<PoseField, List<Integer>> sources, ColumnNames names) {
    for (PoseField named : List.of(PoseField.X, PoseField.Y)) {
      if (units.getOrDefault(named, Unit.METRES) == Unit.METRES) {
        continue;
      }
      for (PoseField bare : List.of(PoseField.X, PoseField.Y, PoseField.Z)) {
        if (sources.containsKey(bare) && !units.containsKey(bare)) {
          throw new UnusableInputException(
              "'%s' names its unit but '%s' does not; settle it with --length-unit"
                  .formatted(
                      names.joined(sources.getOrDefault(named, List.of())),
                      names.joined(sources.get(bare))));
        }
      }
    }
  }
}
