package io.nearmiss.app.command;

import io.nearmiss.core.scene.Glob;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Timestamps;
import io.nearmiss.core.text.UnusableInputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a period and some bodies. */
public final class SelectionOptions {
  private static final Pattern SECONDS = Pattern.compile("(-?\\d{1,12}(?:\\.\\d{1,18})?)s?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description =
          "Leave out what is earlier: 2025-03-01, 2025-03-01T06:00, or seconds on the data's clock.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Leave out what is later. A date alone stands for its end.")
  private @Nullable String to;

  @Option(
      names = "--body",
      paramLabel = "GLOB",
      description =
          "Only the bodies with this id, in which * stands for any text. It can be repeated.")
  private List<String> bodies = new ArrayList<>();

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description =
          "The zone of --from, --to and times written for people, such as Europe/Berlin (default: UTC).")
  private @Nullable String zone;

  /**
   * What the flags choose.
   *
   * @throws UnusableInputException if a time or the zone cannot be read, or the period is empty
   */
  public Selection selection() {
    ZoneId zoneId = zoneNamed(zone);
    long first = from == null ? Long.MIN_VALUE : time("--from", from, zoneId, false);
    long last = to == null ? Long.MAX_VALUE : time("--to", to, zoneId, true);
    if (last < first) {
      throw new UnusableInputException("--to " + to + " is before --from " + from);
    }
    return new Selection(first, last, bodies.stream().map(Glob::new).toList(), zoneId);
  }

  /** The zone that {@code --time-zone} names, or UTC. */
  public static ZoneId zoneNamed(@Nullable String zone) {
    try {
      return zone == null ? ZoneOffset.UTC : ZoneId.of(zone);
    } catch (DateTimeException e) {
      throw new UnusableInputException(
          "--time-zone "
              + zone
              + ": give a name such as Europe/Berlin, or an offset such as +02:00",
          e);
    }
  }

  private static long time(String flag, String text, ZoneId zone, boolean isEnd) {
    Matcher seconds = SECONDS.matcher(text);
    if (seconds.matches()) {
      return new BigDecimal(seconds.group(1))
          .movePointRight(6)
          .setScale(0, RoundingMode.HALF_UP)
          .longValueExact();
    }
    String stamp =
        !DATE.matcher(text).matches() ? text : text + (isEnd ? "T23:59:59.999999" : "T00:00");
    long time;
    try {
      time = Timestamps.parse(stamp);
    } catch (UnusableInputException e) {
      throw new UnusableInputException(flag + ": " + e.getMessage(), e);
    }
    if (Timestamps.hasOffset(stamp)) {
      return time;
    }
    // When the clocks go back an hour comes twice, and the period takes in both.
    ZonedDateTime local = Micros.toInstant(time).atZone(ZoneOffset.UTC).withZoneSameLocal(zone);
    return Micros.of((isEnd ? local.withLaterOffsetAtOverlap() : local).toInstant());
  }
}
