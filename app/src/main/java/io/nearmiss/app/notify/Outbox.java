package io.nearmiss.app.notify;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The alerts that the webhook has yet to take. Past its limit, the least urgent are only counted.
 */
final class Outbox {
  static final int MOST_ALERTS = 2_000;

  private final List<Alert> pending;
  private final Map<AlertType, Long> overflow;

  Outbox(SavedState state) {
    pending = state.pending;
    overflow = state.overflow;
  }

  void add(Alert alert) {
    if (alert.type() != AlertType.RECOVERED) {
      // A recovery that has not gone out yet is no longer true.
      pending.removeIf(
          each -> each.type() == AlertType.RECOVERED && each.subject().equals(alert.subject()));
    }
    int found = Collections.binarySearch(pending, alert, Alert.MOST_URGENT_FIRST);
    pending.add(found < 0 ? -found - 1 : found, alert);
    if (pending.size() > MOST_ALERTS) {
      overflow.merge(pending.remove(MOST_ALERTS).type(), 1L, Long::sum);
    }
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  int size() {
    return pending.size();
  }

  boolean hasNews(long now) {
    return pending.stream().anyMatch(alert -> !alert.isLate(now));
  }

  /**
   * The most urgent alerts: new ones first, and a recovery after what it ends. They stay here until
   * they are {@link #delivered}.
   */
  Message next(int most, long now) {
    List<Alert> alerts =
        pending.stream()
            .sorted(
                Comparator.comparing(
                    alert -> alert.isLate(now) || alert.type() == AlertType.RECOVERED))
            .limit(most)
            .toList();
    return new Message(alerts, Map.copyOf(overflow), now);
  }

  void delivered(Message message) {
    Set<Alert> gone = new HashSet<>(message.alerts());
    pending.removeIf(gone::contains);
    message.overflow().forEach((type, count) -> overflow.merge(type, -count, Long::sum));
    overflow.values().removeIf(count -> count == 0);
  }
}
