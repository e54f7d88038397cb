package io.nearmiss.app.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The alerts of one call to the webhook.
 *
 * @param overflow further alerts, of which only the count is left
 * @param now when it is sent, which decides what is late
 */
record Message(List<Alert> alerts, Map<AlertType, Long> overflow, long now) {
  /** The same for the same alerts. */
  String id() {
    String ids = alerts.stream().map(Alert::id).sorted().toList().toString();
    return UUID.nameUUIDFromBytes(ids.getBytes(UTF_8)).toString();
  }

  boolean isLate() {
    return alerts.stream().allMatch(alert -> alert.isLate(now));
  }

  SortedMap<AlertType, Long> counts() {
    SortedMap<AlertType, Long> counts = new TreeMap<>(overflow);
    for (Alert alert : alerts) {
      long repeats = alert.type() == AlertType.RECOVERED ? 0 : alert.repeats();
      counts.merge(alert.type(), 1 + repeats, Long::sum);
    }
    return counts;
  }
}
