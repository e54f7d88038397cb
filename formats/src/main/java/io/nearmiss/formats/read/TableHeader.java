package io.nearmiss.formats.read;

import io.nearmiss.formats.decode.Columns;
import io.nearmiss.formats.decode.DecimalMark;
import io.nearmiss.formats.decode.PoseContext;
import io.nearmiss.formats.read.Lines.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table's column names, found among its titles and comments.
 *
 * @param cells the line as it was split, to know it when it is repeated
 * @param names the same, with the units from a row below
 * @param lastLine the header's line, or that of its units
 */
record TableHeader(List<String> cells, List<String> names, long lastLine) {
  static final TableHeader NONE = new TableHeader(List.of(), List.of(), 0);

  private static final Pattern LABEL = Pattern.compile("^(?i)(columns|fields|format|header):\\s*");
  private static final Pattern BRACKETS = Pattern.compile("^[\\[(](.*)[\\])]$");

  /** A title may hold numbers too, so the search goes a little past the first line with them. */
  private static final int LINES_PAST_NUMBERS = 10;

  static TableHeader find(List<Line> lines, TableSample sample, PoseContext context) {
    TableHeader best = NONE;
    int bestScore = 0;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line.number() - LINES_PAST_NUMBERS > sample.firstRowLine) {
        break;
      }
      List<String> cells = cells(line.text(), sample);
      if (cells.size() < 2 || TableSample.holdsNumbers(cells)) {
        continue;
      }
      int known = Columns.recognised(cells, context);
      boolean fits = cells.size() == sample.width;
      boolean isComment = TableSample.isComment(line.text());
      int score;
      if (known >= 2 && (fits || !isComment || sample.separator != Separator.SPACES)) {
        score = 2 * known + (fits ? 1 : 0);
      } else {
        boolean isAbove = line.number() < sample.firstRowLine;
        score = fits && isAbove && !isComment && !isUnitsRow(cells) && !isBlank(cells) ? 1 : 0;
      }
      if (score > bestScore || (score == 1 && bestScore == 1)) {
        bestScore = score;
        List<String> below = i + 1 < lines.size() ? cells(lines.get(i + 1).text(), sample) : cells;
        best =
            below.size() == cells.size() && isUnitsRow(below)
                ? new TableHeader(cells, withUnits(cells, below), line.number() + 1)
                : new TableHeader(cells, cells, line.number());
      }
    }
    return best;
  }

  private static List<String> cells(String line, TableSample sample) {
    String text = LABEL.matcher(TableSample.withoutCommentMark(line)).replaceFirst("");
    List<String> cells = sample.separator.cells(text);
    if (cells.size() == 1 && text.contains(",")) {
      cells = Separator.COMMA.cells(text);
    }
    if (cells.size() > 1 && sample.separator != Separator.SPACES) {
      return cells;
    }
    List<String> words = joinUnits(Separator.SPACES.cells(text));
    if (words.size() == sample.width) {
      return words;
    }
    // Names of several words stand further apart than their words do.
    List<String> phrases = List.of(text.strip().split("\\s{2,}|\t|,\\s*"));
    return phrases.size() == sample.width ? phrases : words;
  }

  /** In "x [m] y [m]" the units are not columns. */
  private static List<String> joinUnits(List<String> words) {
    if (words.stream().allMatch(word -> BRACKETS.matcher(word).matches())) {
      return words;
    }
    List<String> names = new ArrayList<>();
    for (String word : words) {
      boolean isUnit = !names.isEmpty() && BRACKETS.matcher(word).matches();
      names.add(isUnit ? names.remove(names.size() - 1) + " " + word : word);
    }
    return names;
  }

  private static boolean isBlank(List<String> cells) {
    return cells.stream().filter(cell -> !cell.matches("[-=:]*")).count() < 2;
  }

  private static boolean isUnitsRow(List<String> cells) {
    return cells.stream().noneMatch(DecimalMark::isNumber)
        && cells.stream().map(TableHeader::unbracketed).anyMatch(Columns::isUnit);
  }

  private static List<String> withUnits(List<String> names, List<String> units) {
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                units.get(i).isEmpty()
                    ? names.get(i)
                    : names.get(i) + " [" + unbracketed(units.get(i)) + "]")
        .toList();
  }

  private static String unbracketed(String cell) {
    return BRACKETS.matcher(cell).replaceFirst("$1");
  }
}
