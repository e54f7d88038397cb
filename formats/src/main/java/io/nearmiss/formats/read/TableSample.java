package io.nearmiss.formats.read;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.DecimalMark;
import io.nearmiss.formats.read.Lines.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What the first lines of a table show of its rows, before anything is known of its columns. */
final class TableSample {
  /** Enough lines to choose a separator by, and few enough to try each one on. */
  private static final int LINES_TRIED = 30;

  private static final Pattern COMMENT = Pattern.compile("^\\s*(#|%|//)+\\s*");
  private static final Pattern DIGIT = Pattern.compile("\\d");

  final Separator separator;

  /** The cells of the lines that hold numbers. */
  final List<List<String>> rows = new ArrayList<>();

  /** The line of the first of those. */
  final long firstRowLine;

  /** The most common number of cells in them. */
  final int width;

  TableSample(List<Line> lines) {
    List<Line> filled = lines.stream().filter(line -> DIGIT.matcher(line.text()).find()).toList();
    List<Line> plain = filled.stream().filter(line -> !isComment(line.text())).toList();
    // Every line begins like a comment where the ids are #1 and #2.
    List<Line> candidates = plain.isEmpty() ? filled : plain;
    separator =
        chooseSeparator(
            candidates.subList(Math.max(0, candidates.size() - LINES_TRIED), candidates.size()));
    long first = Long.MAX_VALUE;
    for (Line line : candidates) {
      List<String> cells = separator.cells(line.text());
      if (holdsNumbers(cells)) {
        rows.add(cells);
        first = Math.min(first, line.number());
      }
    }
    firstRowLine = first;
    width =
        rows.stream().collect(groupingBy(List::size, TreeMap::new, counting())).entrySet().stream()
            .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
            .map(Map.Entry::getKey)
            .orElse(0);
  }

  static boolean isComment(String line) {
    return COMMENT.matcher(line).find();
  }

  static String withoutCommentMark(String line) {
    return COMMENT.matcher(line).replaceFirst("");
  }

  /** A pose has at least an x and a y. */
  static boolean holdsNumbers(List<String> cells) {
    return cells.stream().filter(DecimalMark::isNumber).limit(2).count() == 2;
  }

  /** The decimal mark that most numbers in these columns show. */
  DecimalMark decimalMark(int[] columns) {
    int commas = 0;
    int points = 0;
    String doubtful = "";
    String doubtfulPoint = "";
    for (List<String> row : rows) {
      for (int column : columns) {
        String cell = column < row.size() ? row.get(column) : "";
        int comma = cell.lastIndexOf(',');
        int point = cell.lastIndexOf('.');
        if (DecimalMark.isAmbiguous(cell)) {
          doubtful = comma >= 0 ? cell : doubtful;
          doubtfulPoint = point >= 0 ? cell : doubtfulPoint;
        } else if (comma != point && DecimalMark.isNumber(cell)) {
          commas += comma > point && cell.indexOf(',') == comma ? 1 : 0;
          points += point > comma && cell.indexOf('.') == point ? 1 : 0;
        }
      }
    }
    // Semicolons come from locales that write 1,5 and 1.500.
    if (separator == Separator.SEMICOLON) {
      commas += doubtful.isEmpty() || !doubtfulPoint.isEmpty() || points > 0 ? 0 : 1;
      doubtful = doubtfulPoint;
    }
    if (commas > 0 || points > 0 || doubtful.isEmpty()) {
      return commas > points ? DecimalMark.USUALLY_COMMA : DecimalMark.USUALLY_POINT;
    }

    throw new UnusableInputException(
        "'%s' may be a fraction or thousands; settle it with --decimal point|comma"
            .formatted(doubtful));
  }

  /** Whether four columns in a row, from this one, hold quaternions of unit length. */
  boolean hasQuaternionAt(int first) {
    return rows.stream().filter(row -> isUnitQuaternion(row, first)).count() * 10
        > rows.size() * 9L;
  }

  private static boolean isUnitQuaternion(List<String> row, int first) {
    try {
      double squares =
          row.stream()
              .skip(first)
              .limit(4)
              .mapToDouble(cell -> Math.pow(Double.parseDouble(cell), 2))
              .sum();
      return Math.abs(squares - 1) < 0.01;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  /**
   * The one that lays bare the most numbers. Commas and spaces also occur inside numbers and ids,
   * so the others need only half as many.
   */
  private static Separator chooseSeparator(List<Line> lines) {
    Separator best = Separator.COMMA;
    long bestScore = 0;
    for (Separator separator : Separator.values()) {
      long numbers =
          lines.stream()
              .map(line -> separator.cells(line.text()))
              .filter(TableSample::holdsNumbers)
              .flatMap(List::stream)
              .filter(DecimalMark::isNumber)
              .count();
      long score =
          separator == Separator.COMMA || separator == Separator.SPACES ? numbers : 2 * numbers;
      if (score > bestScore) {
        best = separator;
        bestScore = score;
      }
    }
    return best;
  }
}
