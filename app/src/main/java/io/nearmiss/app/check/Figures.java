package io.nearmiss.app.check;

import io.nearmiss.core.text.Counts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Numbers as {@code check} prints them. */
final class Figures {
  private Figures() {}

  /** To the thousandth, with no zeros at the end. */
  static String plain(double value) {
    return text(BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_UP));
  }

  /** A measurement, to two digits. */
  static String roughly(double value) {
    return text(BigDecimal.valueOf(value).round(new MathContext(2)));
  }

  /** The first few names, and how many are left. */
  static String some(List<String> names) {
    return names.size() <= 4
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, 3))
            + " and "
            + Counts.count(names.size() - 3)
            + " more";
  }

  private static String text(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
