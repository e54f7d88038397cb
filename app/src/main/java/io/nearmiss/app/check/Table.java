package io.nearmiss.app.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows of text in aligned columns. */
final class Table {
  private static final int WIDEST_PADDING = 56;

  private final List<List<String>> rows = new ArrayList<>();

  void add(String... cells) {
    rows.add(List.of(cells));
  }

  /** The rows under a heading, or nothing if there are none. */
  Stream<String> under(String heading) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      // A row's last cell may run on past its column.
      for (int i = 0; i < row.size() - 1; i++) {
        widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, row.get(i).length()));
      }
    }
    return rows.isEmpty()
        ? Stream.empty()
        : Stream.concat(Stream.of("", heading), rows.stream().map(row -> line(row, widths)));
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      line.append("  ")
          .append(row.get(i))
          .append(" ".repeat(Math.max(0, widths[i] - row.get(i).length())));
    }
    return line.toString().stripTrailing();
  }
}
