package io.nearmiss.core.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them: {@code 250ms}, {@code 2s}, {@code 5m}, {@code 1h} or seconds. */
public final class Durations {
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*(ms|s|m|h|)");

  private Durations() {}

  /** Reads a duration, rounded to the microsecond. */
  public static Duration parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw new UnusableInputException(
          "'" + text + "' is not a duration; write 250ms, 2s, 5m, 1h or a number of seconds");
    }
    long unit =
        switch (form.group(2)) {
          case "ms" -> 1_000L;
          case "m" -> 60_000_000L;
          case "h" -> 3_600_000_000L;
          default -> 1_000_000L;
        };
    BigDecimal micros = new BigDecimal(form.group(1)).multiply(BigDecimal.valueOf(unit));
    long whole = micros.setScale(0, RoundingMode.HALF_UP).longValueExact();
    return Duration.ofSeconds(whole / 1_000_000, whole % 1_000_000 * 1_000);
  }

  public static long micros(Duration duration) {
    return duration.toSeconds() * 1_000_000 + duration.toNanosPart() / 1_000;
  }

  /** Writes microseconds in a form that {@link #parse} reads back, such as {@code 1.5s}. */
  public static String format(long micros) {
    return BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString() + "s";
  }
}
