package io.nearmiss.core.text;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Values as they are shown on a terminal. */
public final class Printable {
  /** Earlier times are taken to count from the start of a recording, and are shown as seconds. */
  private static final Instant FIRST_DATE = Instant.parse("1990-01-01T00:00:00Z");

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX");

  private Printable() {}

  /**
   * Users' text with control characters escaped, so it can neither drive a terminal nor forge a
   * line.
   */
  public static String of(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isHarmful(c)) {
        safe.append("\\u%04x".formatted((int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** A time to the millisecond: as a date in UTC, or as seconds. */
  public static String time(Instant time) {
    return time(time, ZoneOffset.UTC);
  }

  /** The same in another zone, with its offset. */
  public static String time(Instant time, ZoneId zone) {
    return time.isBefore(FIRST_DATE)
        ? seconds(Duration.between(Instant.EPOCH, time))
        : DATE.format(time.atZone(zone));
  }

  public static String seconds(Duration duration) {
    return String.format(Locale.ROOT, "%.3f", duration.toMillis() / 1e3);
  }

  private static boolean isHarmful(char c) {
    boolean separatesOrReorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return Character.isISOControl(c) || separatesOrReorders;
  }
}
