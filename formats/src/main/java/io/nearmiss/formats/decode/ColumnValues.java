package io.nearmiss.formats.decode;

import java.util.LinkedHashSet;
import java.util.Set;

/** What a column that is not read has held, in bounded memory. */
final class ColumnValues {
  private static final int MOST_VALUES = 200;

  final int column;
  final Set<String> distinct = new LinkedHashSet<>();

  /** How often a value came back after another. */
  long returns;

  /** Whether the value ever changed without the time going on. */
  boolean sharesTimes;

  private String last = "";

  ColumnValues(int column) {
    this.column = column;
  }

  void see(Row row, boolean timeWentOn) {
    if (isCrowded() || row.isEmpty(column) || row.holds(column, last)) {
      return;
    }
    sharesTimes |= !timeWentOn && !last.isEmpty();
    last = row.text(column);
    returns += distinct.add(last) ? 0 : 1;
  }

  /** Whether it has too many values to keep, after which it is no longer followed. */
  boolean isCrowded() {
    return distinct.size() > MOST_VALUES;
  }

  boolean hasNumberBesidesZero() {
    return distinct.stream().anyMatch(v -> DecimalMark.isNumber(v) && !v.matches("[-+0.,]+"));
  }

  boolean hasText() {
    return distinct.stream().anyMatch(value -> !DecimalMark.isNumber(value));
  }

  /** The first few, quoted. */
  String some() {
    return String.join(", ", distinct.stream().limit(3).map(BadValue::quote).toList());
  }
}
