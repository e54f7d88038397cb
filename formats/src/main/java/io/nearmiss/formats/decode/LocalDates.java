package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Respells as ISO 8601 the dates that end in their year, without ever guessing their order. */
final class LocalDates {
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(?i)(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>(?<year>\\d{4})[T, ]+"
              + "(?<hour>\\d\\d?)(?<rest>:[\\d:.,]+)[ \u202f]?(?<half>[AP]M)?(?<zone>.*)");
  private static final String EITHER =
      "may have the day or the month first; settle it with --date-order dmy|mdy";

  private @Nullable DateOrder order;
  private @Nullable String undecided;
  private boolean used;

  /** With no order, the first date that can be read only one way settles it. */
  LocalDates(@Nullable DateOrder order) {
    this.order = order;
  }

  /** Null if the text is no such date. */
  @Nullable String toIso(String text) {
    Matcher date = DATE_TIME.matcher(text);
    if (!date.matches()) {
      return null;
    }
    int first = Integer.parseInt(date.group("first"));
    int second = Integer.parseInt(date.group("second"));
    if (order == null && (first > 12 || second > 12 || date.group("mark").equals("."))) {
      order = second > 12 ? DateOrder.MDY : DateOrder.DMY;
    }
    if (order == null && first != second) {
      undecided = undecided == null ? text : undecided;
      throw new BadValue(text, EITHER);
    }
    int hour = Integer.parseInt(date.group("hour"));
    if (date.group("half") != null) {
      hour = hour % 12 + (date.group("half").equalsIgnoreCase("PM") ? 12 : 0);
    }
    used = true;
    boolean dayFirst = order == DateOrder.DMY;
    return String.join(
            "-", date.group("year"), two(dayFirst ? second : first), two(dayFirst ? first : second))
        + "T"
        + two(hour)
        + date.group("rest")
        + date.group("zone");
  }

  /** Empty if no such date was read. */
  String describe() {
    return !used
        ? ""
        : order == DateOrder.MDY ? "dates with the month first" : "dates with the day first";
  }

  /** Refuses a file whose first days were lost before a later one showed the order. */
  void review() {
    if (undecided != null) {
      throw new UnusableInputException(BadValue.quote(undecided) + " " + EITHER);
    }
  }

  private static String two(int number) {
    return (number < 10 ? "0" : "") + number;
  }
}
