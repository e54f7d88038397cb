package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import java.util.Locale;

/** Numbers as the report prints them. A no-break space keeps each with its unit. */
final class Words {
  private Words() {}

  /** With a true minus sign, and none before a value that rounds to zero. */
  static String number(double value, int decimals) {
    String digits = String.format(Locale.ROOT, "%." + decimals + "f", Math.abs(value));
    return value < 0 && Double.parseDouble(digits) != 0 ? "−" + digits : digits;
  }

  /** With as many decimals as a multiple of {@code step} can need. */
  static String multiple(double value, double step) {
    return number(value, (int) Math.max(0, Math.ceil(-Math.log10(step) - 1e-9)));
  }

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  static String capital(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  static String metres(double metres) {
    return number(metres, 3) + "\u00a0m";
  }

  /** A round length, such as a cell's side. */
  static String roundMetres(double metres) {
    return multiple(metres, metres) + "\u00a0m";
  }

  /** Never 0% or 100% unless it is exactly so. */
  static String percent(double share) {
    if (share > 0 && share < 0.001) {
      return "<0.1%";
    }
    return share < 1 && share > 0.999 ? ">99.9%" : trimmed(100 * share, 1) + "%";
  }

  static String duration(long micros) {
    if (micros < 59_950_000) {
      return trimmed((double) micros / 1e6, micros < 1_000_000 ? 3 : 1) + "\u00a0s";
    }
    long seconds = Math.round((double) micros / 1e6);
    if (seconds < 3600) {
      return twoUnits(seconds / 60, "min", seconds % 60, "s");
    }
    long hours = seconds / 3600;
    return hours < 48
        ? twoUnits(hours, "h", seconds / 60 % 60, "min")
        : twoUnits(hours / 24, "days", hours % 24, "h");
  }

  private static String twoUnits(long large, String largeUnit, long small, String smallUnit) {
    String first = count(large) + "\u00a0" + largeUnit;
    return small == 0 ? first : first + " " + small + "\u00a0" + smallUnit;
  }

  private static String trimmed(double value, int decimals) {
    return number(value, decimals).replaceFirst("\\.?0+$", "");
  }
}
