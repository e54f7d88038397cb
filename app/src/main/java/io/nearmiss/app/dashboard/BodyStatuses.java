package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which bodies the monitor has lost, and when it found the others. Thread-safe. */
final class BodyStatuses {
  /** The newest FOUND or LOST of each body, from the one with the oldest news. */
  private final Map<String, Status> news = new LinkedHashMap<>();

  synchronized void add(String body, Status status) {
    news.remove(body);
    news.put(body, status);
    if (news.size() > Fleet.MOST_BODIES) {
      news.remove(news.keySet().iterator().next());
    }
  }

  /** The most recently lost first. */
  synchronized List<Status> lost() {
    return news.values().stream()
        .filter(status -> status.getType() == StatusType.LOST)
        .sorted(Comparator.comparing(Status::getTime).reversed())
        .toList();
  }

  /**
   * Whether the monitor has begun to track one of the pair anew since the encounter's last event. A
   * monitor that was started without its state does so, and never ends what was open before.
   */
  synchronized boolean hasOutlived(KnownEncounter encounter) {
    Incident incident = encounter.incident();
    Instant lastEvent = Micros.toInstant(incident.end());
    return isFoundAfter(incident.a(), lastEvent) || isFoundAfter(incident.b(), lastEvent);
  }

  private boolean isFoundAfter(String body, Instant time) {
    Status status = news.get(body);
    return status != null && status.getType() == StatusType.FOUND && status.getTime().isAfter(time);
  }
}
