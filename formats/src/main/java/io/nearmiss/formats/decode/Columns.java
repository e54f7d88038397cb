package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which column holds which field of a pose, and in what unit. */
public final class Columns {
  private final ColumnNames names;
  private final Map<PoseField, List<Integer>> sources;
  private final ColumnUnits units;
  private final List<String> mappingsUsed;
  private final Set<PoseField> mapped;
  private final boolean compass;

  /**
   * Works out what the columns hold.
   *
   * @param header where {@code names} come from a flag, the file's own, which may still give units
   * @throws UnusableInputException if they give no pose, or could give more than one
   */
  Columns(ColumnNames names, ColumnNames header, NamedFields fields, PoseContext context) {
    this.names = names;
    sources = new ColumnChoice(names, fields, context).settle();
    units = new ColumnUnits(sources, names, header, context.options());
    mappingsUsed = fields.mappingsUsed;
    mapped = fields.mapped;
    compass = context.options().compass || (isGeographic() && has(PoseField.HEADING));
  }

  /** How many fields these names stand for, which tells a header from a title. */
  public static int recognised(List<String> names, PoseContext context) {
    return new NamedFields(new ColumnNames(names), context.options().mappings).sources.size();
  }

  /** Whether a name, with any unit, stands for a field or is one that {@code --map} gives. */
  public static boolean isKnown(String name, PoseContext context) {
    return recognised(List.of(name), context) > 0
        || context.options().mappings.stream()
            .anyMatch(mapping -> List.of(mapping.source().split("\\+")).contains(name));
  }

  public static String fieldNames() {
    return PoseField.keys();
  }

  public static boolean isUnit(String text) {
    return Unit.named(text) != null;
  }

  /** The entries of {@code --map} that found their column here. */
  List<String> mappingsUsed() {
    return mappingsUsed;
  }

  /** The columns that are read as numbers or times. */
  IntStream numeric() {
    return sources.entrySet().stream()
        .filter(entry -> !entry.getKey().isText())
        .flatMap(entry -> entry.getValue().stream())
        .mapToInt(Integer::intValue);
  }

  ColumnNames names() {
    return names;
  }

  /** Whether {@code --map} has settled any of these fields, if only to read no column. */
  boolean isMapped(PoseField... fields) {
    return Arrays.stream(fields).anyMatch(mapped::contains);
  }

  boolean isUsed(int column) {
    return sources.values().stream().anyMatch(used -> used.contains(column));
  }

  boolean hasOrientation() {
    return has(turn()) || has(PoseField.QW) || has(PoseField.ROTVEC_X);
  }

  boolean has(PoseField field) {
    return sources.containsKey(field);
  }

  List<Integer> sourcesOf(PoseField field) {
    return sources.getOrDefault(field, List.of());
  }

  boolean isGeographic() {
    return has(PoseField.LAT);
  }

  /** The field that gives the turn about z, if any does. */
  PoseField turn() {
    return has(PoseField.HEADING) ? PoseField.HEADING : PoseField.YAW;
  }

  /** Whether the turn is clockwise from north. */
  boolean hasCompass() {
    return compass;
  }

  /** The unit that a flag or a name gives, or degrees for a compass. */
  @Nullable Unit unitOf(PoseField field) {
    Unit unit = units.of(field);
    return unit == null && field == turn() && compass ? Unit.DEGREES : unit;
  }

  String nameOf(PoseField field) {
    return names.joined(sourcesOf(field));
  }

  String unusedNames() {
    return names.listed(names.all().filter(i -> !isUsed(i) && !names.get(i).isOuter()));
  }
}
