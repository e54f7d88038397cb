package io.nearmiss.app.notify;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing to tell people.
 *
 * @param id the same whenever this alert is sent again
 * @param subject the pair, the body or the monitor that it is about
 * @param time when it happened, in milliseconds since the epoch
 * @param text plain text, without the time
 * @param facts the same for programs, as fields of JSON
 * @param repeats how many earlier ones of its type and subject a cool-down folded into it
 */
record Alert(
    String id,
    AlertType type,
    String subject,
    long time,
    String text,
    Map<String, Object> facts,
    long repeats) {
  /** An alert that is older when it is sent is marked as not new. */
  static final long FRESH_MILLIS = 60_000;

  static final Comparator<Alert> MOST_URGENT_FIRST =
      Comparator.comparing(Alert::type).thenComparing(Alert::time, Comparator.reverseOrder());

  static Alert of(
      AlertType type, String subject, long time, String text, Map<String, Object> facts) {
    return new Alert(type.key() + "/" + subject + "/" + time, type, subject, time, text, facts, 0);
  }

  boolean isLate(long now) {
    return now - time > FRESH_MILLIS;
  }

  /** This alert, standing also for one that was held back. */
  Alert replacing(@Nullable Alert held) {
    return held == null
        ? this
        : new Alert(id, type, subject, time, text, facts, repeats + held.repeats + 1);
  }
}
