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
 * @param unit as written, or empty
 */
record ColumnName(String written, String squeezed, String stem, String unit) {
  private static final Pattern BRACKETED = Pattern.compile("[\\[(]([^\\[\\]()]*)[\\])]$");
  private static final Pattern WORD_BREAK =
      Pattern.compile(
          "[^\\p{L}\\p{N}\u00b0]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?=\u00b0)");

  static ColumnName of(String written) {
    String name = Normalizer.normalize(written, Normalizer.Form.NFKC).strip();
    Matcher bracketed = BRACKETED.matcher(name);
    if (bracketed.find() && !bracketed.group(1).matches("\\d+")) {
      String stem = unbracketed(written, name.substring(0, bracketed.start())).stem;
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
    return new ColumnName(written, squeezed, String.join("", words), unit);
  }

  /** Whether {@code --map} means this column, which it may name without the unit. */
  boolean answersTo(ColumnName wanted) {
    return !squeezed.isEmpty()
        && (squeezed.equals(wanted.squeezed) || stem.equals(wanted.squeezed));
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
