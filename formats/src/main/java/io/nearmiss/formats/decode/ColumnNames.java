package io.nearmiss.formats.decode;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The names of a table's columns, or the paths of a JSON object's values, in order. */
final class ColumnNames {
  static final int NOT_FOUND = -1;
  private static final int MOST_LISTED = 12;

  private final List<ColumnName> names;

  ColumnNames(List<String> written) {
    names = written.stream().map(ColumnName::of).toList();
  }

  /** The column whose name differs from this one's in one word, as z does from x. */
  int twin(int column, String word, String twinWord) {
    List<String> words = new ArrayList<>(names.get(column).words());
    int at = words.lastIndexOf(word);
    if (at < 0) {
      return NOT_FOUND;
    }
    words.set(at, twinWord);
    return withWords(words);
  }

  int withWords(List<String> words) {
    return all().filter(i -> names.get(i).words().equals(words)).findFirst().orElse(NOT_FOUND);
  }

  int size() {
    return names.size();
  }

  ColumnName get(int column) {
    return names.get(column);
  }

  IntStream all() {
    return IntStream.range(0, names.size());
  }

  /** The column that {@code --map} means. An exact spelling beats a loose one. */
  int find(String source) {
    ColumnName wanted = ColumnName.of(source);
    return IntStream.concat(
            all().filter(i -> names.get(i).written().equals(source)),
            all().filter(i -> names.get(i).answersTo(wanted)))
        .findFirst()
        .orElse(NOT_FOUND);
  }

  /** As {@code --map} would name these columns together. */
  String joined(List<Integer> columns) {
    return columns.stream().map(i -> names.get(i).written()).collect(joining("+"));
  }

  /** The first few, quoted, for a message. */
  String listed(IntStream columns) {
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
