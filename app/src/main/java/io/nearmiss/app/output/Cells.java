package io.nearmiss.app.output;

import io.nearmiss.core.text.Micros;
import io.nearmiss.formats.json.RecordJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Values as the cells of a CSV file that people open in a spreadsheet. */
public final class Cells {
  /** Goes before text that a spreadsheet would otherwise change. */
  static final String TEXT_MARK = "'";

  private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";

  /** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
  private static final Pattern ALTERED =
      Pattern.compile(
          "(?is)(?![1-9]\\d{0,10}$|0$)([-=+@'\\s].*|[$(.]?\\d[-+.,:/%)e\\d ]*|true|false|"
              + (MONTH + "[- ]?\\d{1,4}|\\d\\d?[- ]?" + MONTH + ")"));

  private Cells() {}

  public static String text(String text) {
    return ALTERED.matcher(text).matches() ? TEXT_MARK + text : text;
  }

  /** Seconds since the epoch. */
  public static String time(long micros) {
    return RecordJson.seconds(Micros.toInstant(micros));
  }

  /** To a millionth, with no exponent. The cell is empty if the number is not finite. */
  public static String number(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value)
            .setScale(6, RoundingMode.HALF_EVEN)
            .stripTrailingZeros()
            .toPlainString()
        : "";
  }
}
