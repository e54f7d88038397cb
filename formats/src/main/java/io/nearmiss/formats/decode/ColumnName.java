package io.nearmiss.formats.decode;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A header or a JSON path, taken apart: {@code Pos X [mm]}, {@code pos_x_mm} and {@code posXMm} all
 * have the stem {@code posx} and the unit {@code mm}.
 *
 * @param squeezed the whole name in lower case, without punctuation
 * @param words those of the stem
 * @param unit as written, or empty
 */
record ColumnName(String written, String squeezed, List<String> words, String unit) {
  /** Begins the path of a value that belongs to the message around an object. */
  static final String OUTER = "../";

  private static final Pattern BRACKETED = Pattern.compile("[\\[(]([^\\[\\]()]*)[\\])]$");
  private static final Pattern WORD_BREAK =
      Pattern.compile(
          "[^\\p{L}\\p{N}\u00b0]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?=\u00b0)");

  static ColumnName of(String written) {
    String name = Normalizer.normalize(written, Normalizer.Form.NFKC).strip();
    Matcher bracketed = BRACKETED.matcher(name);
    if (bracketed.find() && !bracketed.group(1).matches("\\d+")) {
      List<String> stem = unbracketed(written, name.substring(0, bracketed.start())).words;
      return new ColumnName(
          written, String.join("", words(name)), stem, bracketed.group(1).strip());
    }
    return unbracketed(written, name);
  }

  private static ColumnName unbracketed(String written, String name) {
    List<String> words = words(name);
    String squeezed = String.join("", words);
    String unit = "";
    if (words.size() > 1 && Unit.named(words.get(words.size() - 1)) != null) {
      unit = words.remove(words.size() - 1);
      if (words.size() > 1 && words.get(words.size() - 1).equals("in")) {
        words.remove(words.size() - 1);
      }
    }
    return new ColumnName(written, squeezed, words, unit);
  }

  String stem() {
    return String.join("", words);
  }

  String lastWord() {
    return words.isEmpty() ? "" : words.get(words.size() - 1);
  }

  /** The words before the last: {@code pose position} for {@code pose.position.x}. */
  List<String> scope() {
    return words.subList(0, Math.max(0, words.size() - 1));
  }

  boolean pointsDown() {
    return words.contains("down") || words.contains("depth");
  }

  boolean isOuter() {
    return written.startsWith(OUTER);
  }

  boolean isIn(List<String> scope) {
    return words.size() > scope.size() && words.subList(0, scope.size()).equals(scope);
  }

  /** The rest of a name that {@link #isIn} the scope. */
  ColumnName within(List<String> scope) {
    return new ColumnName(
        written,
        squeezed.substring(String.join("", scope).length()),
        words.subList(scope.size(), words.size()),
        unit);
  }

  boolean hasWord(Pattern wanted) {
    return words.stream().anyMatch(word -> wanted.matcher(word).matches());
  }

  /** Whether {@code --map} means this column, which it may name without the unit. */
  boolean answersTo(ColumnName wanted) {
    return !squeezed.isEmpty()
        && (squeezed.equals(wanted.squeezed) || stem().equals(wanted.squeezed));
  }

  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .forEach(word -> words.add(word.toLowerCase(Locale.ROOT)));
    return words;
  }
}
