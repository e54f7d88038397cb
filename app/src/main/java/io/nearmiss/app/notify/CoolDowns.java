package io.nearmiss.app.notify;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets one alert of each type and subject through in each period. The latest of the others follows
 * when the period ends, with their count, so that none is hidden.
 */
final class CoolDowns {
  /**
   * One running cool-down.
   *
   * @param time that of the alert that began it
   * @param until when it ends, by this machine's clock
   */
  record Entry(long time, long until, @Nullable Alert held) {}

  private final long period;
  private final Map<String, Entry> entries;
  private final Consumer<Alert> out;

  CoolDowns(Duration period, SavedState state, Consumer<Alert> out) {
    this.period = period.toMillis();
    this.entries = state.coolDowns;
    this.out = out;
  }

  void offer(Alert alert, long now) {
    String key = key(alert.type(), alert.subject());
    Entry entry = entries.get(key);
    Alert folded = alert.replacing(entry == null ? null : entry.held);
    // The alerts' own times count, or an old one in a backlog would hold back a new one.
    if (entry != null && Math.abs(alert.time() - entry.time) < period) {
      entries.put(key, new Entry(entry.time, entry.until, folded));
    } else {
      pass(folded, now);
    }
  }

  /** Withdraws a recovery that is being held back, and returns whether there was one. */
  boolean cancelRecovery(String subject) {
    String key = key(AlertType.RECOVERED, subject);
    Entry entry = entries.get(key);
    if (entry == null || entry.held == null) {
      return false;
    }
    entries.put(key, new Entry(entry.time, entry.until, null));
    return true;
  }

  /** Ends the cool-downs that are over. */
  void release(long now) {
    // One that ends more than a period from now was begun before the clock was set back.
    Predicate<Entry> isOver = entry -> now >= entry.until || entry.until - now > period;
    List<Entry> over = entries.values().stream().filter(isOver).toList();
    entries.values().removeIf(isOver);
    for (Entry entry : over) {
      if (entry.held != null) {
        pass(entry.held, now);
      }
    }
  }

  private void pass(Alert alert, long now) {
    entries.put(key(alert.type(), alert.subject()), new Entry(alert.time(), now + period, null));
    out.accept(alert);
  }

  private static String key(AlertType type, String subject) {
    return type.key() + " " + subject;
  }
}
