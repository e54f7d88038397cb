package io.nearmiss.core.text;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ISO 8601 dates with a time of day, in the spellings that robots and databases write. */
public final class Timestamps {
  private static final Pattern DATE = Pattern.compile("\\s*\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern FORM =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)[T ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,18}))?)?"
              + " ?(?<zone>Z|UTC|GMT|(?<offset>[+-]\\d\\d(?::?\\d\\d)?))?",
          Pattern.CASE_INSENSITIVE);

  private Timestamps() {}

  /** Whether the text begins with a date, and so is meant as a timestamp, right or wrong. */
  public static boolean looksLike(String text) {
    return DATE.matcher(text).lookingAt();
  }

  /** Whether the text is a timestamp that says which zone it is in. */
  public static boolean hasOffset(String text) {
    Matcher form = FORM.matcher(text.strip());
    return form.matches() && form.group("zone") != null;
  }

  /** Microseconds since the epoch, rounded. A timestamp with no offset is taken as UTC. */
  public static long parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw new UnusableInputException(
          "'" + text + "' is not an ISO 8601 time such as 2025-03-01T14:30:00.25Z");
    }
    try {
      LocalDateTime local =
          LocalDateTime.of(
              number(form, 1),
              number(form, 2),
              number(form, 3),
              number(form, 4),
              number(form, 5),
              number(form, 6));
      String offset = form.group("offset");
      long seconds = local.toEpochSecond(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
      String fraction = form.group(7);
      return seconds * 1_000_000 + (fraction == null ? 0 : micros(fraction));
    } catch (DateTimeException e) {
      throw new UnusableInputException("'" + text + "' is not a real time: " + e.getMessage(), e);
    }
  }

  private static int number(Matcher form, int group) {
    String digits = form.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static int micros(String fraction) {
    int tenthsOfMicros = Integer.parseInt(fraction + "000000", 0, 7, 10);
    return (tenthsOfMicros + 5) / 10;
  }
}
