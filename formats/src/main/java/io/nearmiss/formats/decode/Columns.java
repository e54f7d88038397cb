package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which column holds which field of a pose, and in what unit. */
public final class Columns {
  private final ColumnNames names;
  private final Map<PoseField, List<Integer>> sources;
  private final ColumnUnits units;
  private final List<String> mappingsUsed;

  private Columns(ColumnNames names, ColumnNames header, PoseContext context) {
    ColumnChoice choice = new ColumnChoice(names, context);
    this.names = names;
    sources = choice.settle();
    units = new ColumnUnits(sources, names, header, context.options());
    mappingsUsed = choice.mappingsUsed();
  }

  /**
   * Works out what the columns hold.
   *
   * @param header where {@code names} come from a flag, the file's own, which may still give units
   * @throws UnusableInputException if they give no pose, or could give more than one
   */
  public static Columns of(List<String> names, List<String> header, PoseContext context) {
    return new Columns(new ColumnNames(names), new ColumnNames(header), context);
  }

  /** How many fields these names stand for, which tells a header from a title. */
  public static int recognised(List<String> names, PoseContext context) {
    return new ColumnChoice(new ColumnNames(names), context).fieldsFound();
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
    return sourcesOf(PoseField.BODY).contains(0);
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
    return isGeographic() && has(PoseField.HEADING);
  }

  /** The unit that a flag or a name gives, or degrees for a compass. */
  @Nullable Unit unitOf(PoseField field) {
    Unit unit = units.of(field);
    return unit == null && field == PoseField.HEADING && hasCompass() ? Unit.DEGREES : unit;
  }

  String nameOf(PoseField field) {
    return names.joined(sourcesOf(field));
  }

  String unusedNames() {
    return names.listed(
        names.all().filter(i -> sources.values().stream().noneMatch(used -> used.contains(i))));
  }
}
