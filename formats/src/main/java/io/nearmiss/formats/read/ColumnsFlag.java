package io.nearmiss.formats.read;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.Columns;
import io.nearmiss.formats.decode.PoseContext;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/** The values of {@code --columns}, each {@code NAMES} or {@code GLOB=NAMES}. */
final class ColumnsFlag {
  private final List<String> values;
  private final Set<String> used = new HashSet<>();

  ColumnsFlag(List<String> values) {
    this.values = values;
  }

  /** The names for a table, or none. A matching glob beats a value without one. */
  List<String> namesFor(InputFile file, PoseContext context) {
    String value =
        values.stream()
            .filter(each -> each.contains("=") && matches(each, file))
            .findFirst()
            .or(() -> values.stream().filter(each -> !each.contains("=")).findFirst())
            .orElse(null);
    if (value == null) {
      return List.of();
    }
    used.add(value);
    List<String> names =
        Arrays.stream(value.substring(value.indexOf('=') + 1).split(",", -1))
            .map(String::strip)
            .toList();
    for (String name : names) {
      if (!name.equals("-") && !Columns.isKnown(name, context)) {
        throw new UnusableInputException(
            "--columns names '%s'; write - to skip a column, or one of %s"
                .formatted(name, Columns.fieldNames()));
      }
    }
    return names;
  }

  void requireAllUsed() {
    for (String value : values) {
      if (!used.contains(value)) {
        throw new UnusableInputException(
            "--columns " + value + " applies to no table; for JSON, use --map");
      }
    }
  }

  private static boolean matches(String value, InputFile file) {
    String glob = value.substring(0, value.indexOf('='));
    try {
      var matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
      return matcher.matches(Path.of(file.fileName())) || matcher.matches(Path.of(file.name()));
    } catch (PatternSyntaxException e) {
      throw new UnusableInputException("--columns: '" + glob + "' is not a glob", e);
    }
  }
}
