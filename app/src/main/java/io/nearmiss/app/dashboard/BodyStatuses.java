package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The account of coverage as it is now, and when each body was last found. Thread-safe. */
final class BodyStatuses {
  /** A body that has been lost for this long has left, and is no longer listed. */
  private static final long MEMORY_MICROS = 24 * 3_600_000_000L;

  private final Coverage coverage = new Coverage();

  /** Of the bodies that have not been lost since. */
  private final Map<String, Instant> found = new HashMap<>();

  synchronized void add(Status status) {
    coverage.add(status);
    if (status.getType() == StatusType.FOUND) {
      found.put(status.getBody(), status.getTime());
    } else if (status.getType() == StatusType.LOST) {
      found.remove(status.getBody());
    }
  }

  /** The bodies that are not being watched, the most recent first. */
  synchronized List<Lapse> lapses() {
    return coverage.lapses().stream()
        .sorted(Comparator.comparingLong(Lapse::since).reversed())
        .toList();
  }

  synchronized boolean isWatched(String body) {
    return coverage.lapseOf(body) == null;
  }

  /** The monitor's words on what may hide an incident, other than one body's trouble. */
  synchronized List<String> cautions() {
    Stream<Status> health =
        Stream.ofNullable(coverage.health()).filter(beat -> beat.getType() == StatusType.HEARTBEAT);
    Stream<Status> classes =
        coverage.notices().stream()
            .filter(notice -> notice.getType() == StatusType.UNPAIRED && notice.getBody() == null);
    return Stream.concat(health, classes)
        .map(Status::getDetail)
        .filter(detail -> !detail.isEmpty())
        .toList();
  }

  /** The monitor's words on the models and obstacles that nothing has used. */
  synchronized List<String> unused() {
    return coverage.notices().stream()
        .filter(notice -> notice.getType() == StatusType.UNUSED)
        .map(Status::getDetail)
        .toList();
  }

  /** The times whose poses were deleted before the monitor read them. */
  synchronized List<Status> missed() {
    return coverage.missed();
  }

  synchronized void tidy() {
    coverage.forgetPastGaps();
    Status health = coverage.health();
    if (health != null && health.getNewestPose() != null) {
      boolean full = coverage.bodies().size() > Fleet.MOST_BODIES;
      coverage.forgetBefore(Micros.of(health.getNewestPose()) - (full ? 0 : MEMORY_MICROS));
    }
  }

  /**
   * Whether the monitor has begun to track one of the pair anew since the encounter's last event. A
   * monitor that was started without its state does so, and never ends what was open before.
   */
  synchronized boolean hasOutlived(KnownEncounter encounter) {
    Incident incident = encounter.incident();
    Instant lastEvent = Micros.toInstant(incident.end());
    return Stream.of(incident.a(), incident.b())
        .anyMatch(body -> found.getOrDefault(body, Instant.MIN).isAfter(lastEvent));
  }
}
