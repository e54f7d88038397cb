package io.nearmiss.app.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Printable;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Puts a message into lines for people: one alert by itself, or counts and the most urgent. */
record Digest(ZoneId zone, @Nullable URI dashboard) {
  private static final int MOST_LINES = 10;

  /** With {@link #MOST_LINES}, this keeps a card under the 28 KB that Teams takes. */
  private static final int LONGEST_TEXT = 500;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ENGLISH);

  /** Plain text, and where to see more. */
  record Line(String text, @Nullable String link) {}

  List<Line> lines(Message message) {
    List<Alert> alerts = message.alerts();
    List<Line> lines = new ArrayList<>();
    if (alerts.size() > 1 || !message.overflow().isEmpty()) {
      StringJoiner counts = new StringJoiner(", ", message.isLate() ? "Not new: " : "", ".");
      message.counts().forEach((type, count) -> counts.add(type.count(count)));
      lines.add(new Line(counts.toString(), null));
    }
    alerts.stream().limit(MOST_LINES).forEach(alert -> lines.add(line(alert, message.now())));
    long more =
        Math.max(0, alerts.size() - MOST_LINES)
            + message.overflow().values().stream().mapToLong(Long::longValue).sum();
    if (more > 0) {
      String link = dashboard == null ? null : dashboard.toString();
      lines.add(new Line("And " + Counts.count(more) + " more.", link));
    }
    return lines;
  }

  Line line(Alert alert, long now) {
    StringBuilder text = new StringBuilder();
    if (alert.isLate(now)) {
      text.append("Not new, ").append(Wording.duration(now - alert.time())).append(" ago. ");
    }
    String safe = Printable.of(alert.text());
    safe.codePoints().limit(LONGEST_TEXT).forEach(text::appendCodePoint);
    text.append(safe.codePoints().count() > LONGEST_TEXT ? "… " : " ");
    text.append(TIME.format(Instant.ofEpochMilli(alert.time()).atZone(zone))).append('.');
    if (alert.repeats() > 0 && alert.type() != AlertType.RECOVERED) {
      text.append(" That is " + Counts.count(alert.repeats() + 1) + " times since the last alert.");
    }
    return new Line(text.toString(), link(alert));
  }

  private @Nullable String link(Alert alert) {
    if (dashboard == null) {
      return null;
    }
    return alert.facts().get("encounter") instanceof String encounter
        ? dashboard + "#encounter=" + URLEncoder.encode(encounter, UTF_8)
        : dashboard.toString();
  }
}
