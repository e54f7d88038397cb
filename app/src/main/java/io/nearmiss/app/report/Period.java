package io.nearmiss.app.report;

import io.nearmiss.core.text.Micros;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The time that a report covers, in microseconds since the epoch, and how to print its moments. */
record Period(long start, long end, ZoneId zone) {
  private static final long SECOND = 1_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long DAY = 1440 * MINUTE;

  /** Times before about 1980 come from a recording's own clock, and have no date worth showing. */
  private static final long FIRST_DATED = 3650 * DAY;

  /** Steps that divide a minute, an hour or a day, in seconds. */
  private static final long[] CLOCK_STEPS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200
  };

  boolean isDated() {
    return end >= FIRST_DATED;
  }

  /** The shortest round duration of which {@code count} cover this period. */
  long step(int count) {
    double least = Math.max(1000, (double) (end - start) / count);
    if (!isDated() || least <= SECOND) {
      return Math.round(Axis.roundUp(least));
    }
    for (long seconds : CLOCK_STEPS) {
      if ((double) (seconds * SECOND) >= least) {
        return seconds * SECOND;
      }
    }
    return DAY * Math.round(Axis.roundUp(Math.max(1, least / DAY)));
  }

  String describe() {
    String length = " (" + Words.duration(end - start) + ")";
    if (!isDated()) {
      return moment(start) + " to " + moment(end) + " on the recording’s clock" + length;
    }
    String full = "d MMM uuuu, HH:mm:ss";
    return format(local(start), full)
        + " to "
        + format(local(end), isOneDay() ? "HH:mm:ss" : full)
        + " "
        + zoneName()
        + length;
  }

  /** What the zone's clocks read at a time, as microseconds. Charts count in these. */
  long local(long time) {
    return isDated()
        ? time + SECOND * zone.getRules().getOffset(Micros.toInstant(time)).getTotalSeconds()
        : time;
  }

  String moment(long time) {
    return localMoment(local(time));
  }

  String localMoment(long time) {
    return isDated()
        ? format(time, isOneDay() ? "HH:mm:ss.SS" : "d MMM, HH:mm:ss.SS")
        : Words.number((double) time / SECOND, 2) + "\u00a0s";
  }

  /** A label for a local time that is a multiple of {@code step}. */
  String tick(long time, long step) {
    if (!isDated()) {
      return Words.multiple((double) time / SECOND, (double) step / SECOND);
    }
    if (step >= DAY || (!isOneDay() && time % DAY == 0)) {
      return format(time, step > 60 * DAY ? "MMM uuuu" : "d MMM");
    }
    return format(time, step >= MINUTE ? "HH:mm" : step >= SECOND ? "HH:mm:ss" : "mm:ss.SSS");
  }

  String axisTitle() {
    return isDated() ? "time (" + zoneName() + ")" : "time on the recording’s clock (s)";
  }

  private boolean isOneDay() {
    return Math.floorDiv(local(start), DAY) == Math.floorDiv(local(end), DAY);
  }

  private String zoneName() {
    return zone instanceof ZoneOffset offset
        ? ZoneId.ofOffset("UTC", offset).getId()
        : zone.getId();
  }

  private static String format(long time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(Micros.toInstant(time).atOffset(ZoneOffset.UTC));
  }
}
