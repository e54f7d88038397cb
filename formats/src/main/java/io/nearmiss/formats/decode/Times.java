package io.nearmiss.formats.decode;

import io.nearmiss.core.text.Timestamps;
import io.nearmiss.core.text.UnusableInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads times into microseconds since the epoch. Digits are shifted, never passed through a double,
 * which cannot hold a count of nanoseconds.
 */
final class Times {
  private static final int MOST_DIGITS = 18;
  private static final Pattern SLASHED_DATE = Pattern.compile("^(\\d{4})/(\\d\\d)/(\\d\\d)");

  private final @Nullable Unit unit;
  private final LocalDates localDates;

  /** The unit that the size of some number implied, other than seconds. */
  private @Nullable Unit impliedUnit;

  private boolean sawSeconds;
  private boolean sawDates;
  private boolean sawNoOffset;

  /** With no unit, numbers are seconds unless they have the size of epoch ms, us or ns. */
  Times(@Nullable Unit unit, @Nullable DateOrder order) {
    this.unit = unit;
    this.localDates = new LocalDates(order);
  }

  void review() {
    localDates.review();
  }

  long read(char[] chars, int from, int to, DecimalMark mark) {
    int first = from < to && (chars[from] == '-' || chars[from] == '+') ? from + 1 : from;
    int point = skipDigits(chars, first, to);
    int end = point < to && chars[point] == mark.symbol ? skipDigits(chars, point + 1, to) : point;
    boolean hasDigits = point > first || end > point + 1;
    int exponent = end == to ? 0 : exponent(chars, end, to);
    if (!hasDigits || exponent == Integer.MIN_VALUE) {
      return readText(new String(chars, from, to - from), mark);
    }
    int wholeDigits = point - first + exponent;
    while (first < end && (chars[first] == '0' || first == point)) {
      wholeDigits -= first++ == point ? 0 : 1;
    }
    if (first == end) {
      return 0;
    }
    Unit scale = unit != null ? unit : impliedBy(wholeDigits);
    int kept = scale == null ? Integer.MAX_VALUE : wholeDigits + digitsToMicros(scale);
    if (kept > MOST_DIGITS) {
      throw new BadValue(
          new String(chars, from, to - from),
          "is too large for "
              + (unit == null ? "seconds, and is no recent epoch time" : unit.symbol())
              + "; give its unit with --time-unit s|ms|us|ns");
    }
    long micros = roundedDigits(chars, first, point, end, kept);
    return chars[from] == '-' ? -micros : micros;
  }

  /** How the times read so far were taken. */
  String describe() {
    if (sawDates) {
      String form = localDates.describe().isEmpty() ? "ISO 8601" : localDates.describe();
      return sawNoOffset ? form + ", as UTC where it has no offset" : form;
    }
    if (unit != null) {
      return unit.symbol();
    }
    return impliedUnit == null ? "s" : "epoch " + impliedUnit.symbol() + ", by its size";
  }

  boolean sawMixedUnits() {
    return sawSeconds && impliedUnit != null;
  }

  // Epoch times from 2001 to 2286 have 10 digits in seconds, and three more in each finer unit.
  private @Nullable Unit impliedBy(int wholeDigits) {
    if (wholeDigits <= 10) {
      sawSeconds = true;
      return Unit.SECONDS;
    }
    Unit implied =
        switch (wholeDigits) {
          case 13 -> Unit.MILLISECONDS;
          case 16 -> Unit.MICROSECONDS;
          case 19 -> Unit.NANOSECONDS;
          default -> null;
        };
    if (implied != null) {
      impliedUnit = implied;
    }
    return implied;
  }

  private static int digitsToMicros(Unit unit) {
    return switch (unit) {
      case MILLISECONDS -> 3;
      case MICROSECONDS -> 0;
      case NANOSECONDS -> -3;
      default -> 6;
    };
  }

  /** The first {@code kept} digits, padded with zeros, and rounded half up by the next. */
  private static long roundedDigits(char[] chars, int first, int point, int end, int kept) {
    long value = 0;
    int next = first;
    for (int place = 0; place <= kept; place++) {
      next += next == point ? 1 : 0;
      int digit = next < end ? chars[next++] - '0' : 0;
      value = place < kept ? value * 10 + digit : value + (digit >= 5 ? 1 : 0);
    }
    return value;
  }

  private static int skipDigits(char[] chars, int from, int to) {
    int at = from;
    while (at < to && chars[at] >= '0' && chars[at] <= '9') {
      at++;
    }
    return at;
  }

  /** The value of a suffix such as {@code e+09}, or the least int if it is something else. */
  private static int exponent(char[] chars, int from, int to) {
    int first = from + 1 < to && (chars[from + 1] == '-' || chars[from + 1] == '+') ? 2 : 1;
    int digits = to - from - first;
    boolean isExponent =
        (chars[from] == 'e' || chars[from] == 'E')
            && digits > 0
            && digits <= 3
            && skipDigits(chars, from + first, to) == to;
    return isExponent
        ? Integer.parseInt(new String(chars, from + 1, to - from - 1))
        : Integer.MIN_VALUE;
  }

  private long readText(String text, DecimalMark mark) {
    if (Timestamps.looksLike(text)) {
      // mosquitto_sub writes both a Z and the offset.
      int z = text.length() - "Z+0000".length();
      return readDateTime(text.charAt(z) == 'Z' ? text.replace("Z", "") : text);
    }
    String iso = localDates.toIso(text);
    if (iso != null) {
      return readDateTime(iso);
    }
    Matcher slashed = SLASHED_DATE.matcher(text);
    if (slashed.find()) {
      return readDateTime(slashed.replaceFirst("$1-$2-$3"));
    }
    String plain = mark.plain(text);
    if (plain != null) {
      return read(plain.toCharArray(), 0, plain.length(), DecimalMark.POINT);
    }
    if (text.matches("\\d\\d?:\\d\\d.*")) {
      throw new BadValue(text, "has no date; join a date column to it with --map time=DATE+TIME");
    }
    throw new BadValue(
        text, "is neither a number nor an ISO 8601 time such as 2025-03-01T14:30:00.250Z");
  }

  private long readDateTime(String text) {
    long micros;
    try {
      micros = Timestamps.parse(text);
    } catch (UnusableInputException e) {
      throw new BadValue(text, "is not a real ISO 8601 date and time of day");
    }
    sawDates = true;
    sawNoOffset = sawNoOffset || (!text.endsWith("Z") && !Timestamps.hasOffset(text));
    return micros;
  }
}
