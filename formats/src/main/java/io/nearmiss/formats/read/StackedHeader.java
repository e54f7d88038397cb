package io.nearmiss.formats.read;

import io.nearmiss.formats.decode.Axes;
import io.nearmiss.formats.read.Lines.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A header of several rows, as motion capture writes it: each body has its own X, Y and Z, and the
 * rows above say whose they are.
 *
 * @param namesByBody for each body, usual names for its columns and the shared ones
 */
record StackedHeader(Map<String, List<String>> namesByBody, Axes axes) {
  private static final Pattern AXIS = Pattern.compile("(?i)([rt]?)([xyzw])( \\[.*])?");
  private static final Pattern PART = Pattern.compile("(?i)position|rotation|.*error.*|.*quality|");

  /** Vicon's label is {@code Global Angle subject:segment}. */
  private static final Pattern SEGMENT =
      Pattern.compile("(?:Global Angle(?: \\(.*?\\))? )?(.+?)(?::\\1)?");

  /** Null unless an axis comes twice in the header, and a row above it names bodies. */
  static @Nullable StackedHeader find(List<Line> lines, TableHeader header, Separator separator) {
    List<String> axes =
        header.cells().stream().filter(cell -> AXIS.matcher(cell).matches()).toList();
    if (Set.copyOf(axes).size() == axes.size()) {
      return null;
    }
    List<List<String>> above =
        lines.stream()
            .map(line -> separator.cells(line.text()))
            .takeWhile(cells -> !cells.equals(header.cells()))
            .toList();
    int first = header.cells().indexOf(axes.get(0));
    List<String> parts = nearest(above, first, cell -> PART.matcher(cell).matches());
    List<String> bodies = labelled(above, "Name", first);
    if (bodies.isEmpty()) {
      bodies = nearest(above, first, cell -> !PART.matcher(cell).matches());
    }
    List<String> types = labelled(above, "Type", first);
    Map<String, List<String>> namesByBody = new LinkedHashMap<>();
    for (int i = first; i < header.names().size(); i++) {
      // A rigid body's markers are listed too, and would all collide with it.
      boolean isMarker = types.contains("Rigid Body") && !spanning(types, i).equals("Rigid Body");
      Matcher axis = AXIS.matcher(header.names().get(i));
      Matcher body = SEGMENT.matcher(spanning(bodies, i));
      if (!isMarker && axis.matches() && body.matches()) {
        namesByBody
            .computeIfAbsent(body.group(1), id -> shared(header.names(), first))
            .set(i, usualName(axis, spanning(parts, i), header.cells(), above, body.group()));
      }
    }
    boolean isMotive = !setting(above, "Format Version").isEmpty();
    return namesByBody.isEmpty()
        ? null
        : new StackedHeader(namesByBody, isMotive ? Axes.Y_UP : Axes.Z_UP);
  }

  private static String usualName(
      Matcher axis, String part, List<String> cells, List<List<String>> above, String label) {
    String letter = axis.group(2).toLowerCase(Locale.ROOT);
    String unit = axis.group(3) == null ? "" : axis.group(3);
    if (!part.equalsIgnoreCase("rotation") && !axis.group(1).equalsIgnoreCase("r")) {
      String stated = setting(above, "Length Units");
      return letter + (stated.isEmpty() ? unit : " [" + stated + "]");
    }
    if (cells.stream().anyMatch(cell -> cell.matches("(?i)r?w"))) {
      return "q" + letter;
    }
    // Euler angles come in twelve orders, so they are left for a warning.
    return label.matches("Global Angle [^(].*") ? "rotvec_" + letter + unit : "rotation " + letter;
  }

  /** The columns before the first body's, followed by empty names. */
  private static List<String> shared(List<String> names, int first) {
    List<String> own = new ArrayList<>(names);
    Collections.fill(own.subList(first, own.size()), "");
    return own;
  }

  /** The row with this label before the bodies' columns, or none. */
  private static List<String> labelled(List<List<String>> rows, String label, int first) {
    return rows.stream()
        .filter(row -> row.indexOf(label) >= 0 && row.indexOf(label) < first)
        .findFirst()
        .orElse(List.of());
  }

  /** The lowest row whose cell above the first body is as wanted, or none. */
  private static List<String> nearest(
      List<List<String>> rows, int first, Predicate<String> wanted) {
    return rows.stream()
        .filter(
            row -> first < row.size() && !row.get(first).isEmpty() && wanted.test(row.get(first)))
        .reduce((upper, lower) -> lower)
        .orElse(List.of());
  }

  /** A label spans the empty cells after it. */
  private static String spanning(List<String> row, int column) {
    for (int i = Math.min(column, row.size() - 1); i >= 0; i--) {
      if (!row.get(i).isEmpty()) {
        return row.get(i);
      }
    }
    return "";
  }

  /** The cell after a setting's name in a title, or empty. */
  private static String setting(List<List<String>> rows, String name) {
    return rows.stream()
        .filter(row -> row.contains(name) && row.indexOf(name) + 1 < row.size())
        .map(row -> row.get(row.indexOf(name) + 1))
        .findFirst()
        .orElse("");
  }
}
