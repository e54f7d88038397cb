package io.nearmiss.formats.decode;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a file writes fractions. Most numbers can be read only one way, whatever the mark; it settles
 * those like {@code 1,234}.
 */
public enum DecimalMark {
  /** The user said so: {@code 1,234} is over a thousand. */
  POINT('.', true),
  COMMA(',', true),
  /** The file's first rows say so: a {@code 1,234} among them is refused. */
  USUALLY_POINT('.', false),
  USUALLY_COMMA(',', false);

  private static final String GAPS = "[ '\u2019\u00a0\u202f]";
  private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern UNGROUPED =
      Pattern.compile("[-+]?(?:\\d+[.,]?\\d*|[.,]\\d+)(?:[eE][-+]?\\d{1,3})?");
  private static final Pattern GROUPED =
      Pattern.compile(
          "([-+]?[1-9]\\d{0,2}([.,]|" + GAPS + ")\\d{3}(?:\\2\\d{3}){0,6})(?!\\2)([.,]\\d+)?");
  private static final int LONGEST_NUMBER = 400;

  final char symbol;
  private final boolean stated;

  DecimalMark(char symbol, boolean stated) {
    this.symbol = symbol;
    this.stated = stated;
  }

  public boolean isComma() {
    return symbol == ',';
  }

  /** Whether the text is a number under either mark. */
  public static boolean isNumber(String text) {
    return POINT.plain(text) != null;
  }

  /** Whether the text is like {@code 1,234} or {@code 1.234}, which the marks read differently. */
  public static boolean isAmbiguous(String text) {
    return EITHER.matcher(text).matches();
  }

  /** The number with a decimal point and no grouping, or null if the text is not a number. */
  @Nullable String plain(String written) {
    if (written.length() > LONGEST_NUMBER) {
      return null;
    }
    String text = written.replace('\u2212', '-');
    if (isAmbiguous(text) && text.indexOf(symbol) < 0) {
      if (!stated) {
        throw new BadValue(
            written, "may be a fraction or thousands; settle it with --decimal point|comma");
      }
      return text.replace(",", "").replace(".", "");
    }
    if (UNGROUPED.matcher(text).matches()) {
      return text.replace(',', '.');
    }
    var grouped = GROUPED.matcher(text);
    if (!grouped.matches()) {
      return null;
    }
    String fraction = grouped.group(3) == null ? "" : grouped.group(3).replace(',', '.');
    return grouped.group(1).replace(grouped.group(2), "") + fraction;
  }
}
