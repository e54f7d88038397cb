package io.nearmiss.app.notify;

import static java.util.Objects.requireNonNull;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which records are news.
 *
 * <p>A loss of the watch is told at once whenever the last word was that all is well. Only the
 * recovery waits for a cool-down, so a body that comes and goes is quiet without ever passing for
 * watched.
 */
final class Triage {
  private static final int MOST_SEEN = 5_000;
  private static final int MOST_UNWATCHED = 10_000;
  private static final long COVERAGE_MICROS = 3_600_000_000L;

  private final Set<AlertType> types;
  private final Set<String> classes;
  private final SavedState state;
  private final Outbox outbox;
  private final CoolDowns coolDowns;
  private final MonitorWatch monitor;
  private final Coverage coverage = new Coverage();
  private long tidiedAt;

  /**
   * Times are milliseconds since the epoch.
   *
   * @param classes a pair must have one of these, unless there are none
   */
  Triage(
      Set<AlertType> types,
      Set<String> classes,
      Duration coolDown,
      SavedState state,
      Outbox outbox) {
    this.types = types;
    this.classes = classes;
    this.state = state;
    this.outbox = outbox;
    coolDowns = new CoolDowns(coolDown, state, outbox::add);
    monitor = new MonitorWatch(state, this::changed);
    state.unwatched.values().forEach(status -> coverage.add(WireFormat.STATUS.decode(status)));
  }

  void add(Event event, long now) {
    AlertType type = typeOf(event);
    boolean wanted =
        type != null
            && types.contains(type)
            && (classes.isEmpty()
                || classes.contains(event.getClassA())
                || classes.contains(event.getClassB()));
    if (wanted && state.seen.add(Wording.idOf(event))) {
      keepLatest(state.seen, MOST_SEEN);
      coolDowns.offer(Wording.of(requireNonNull(type), event), now);
    }
  }

  void add(Status status, long now) {
    coverage.add(status);
    switch (status.getType()) {
      case HEARTBEAT, STALLED -> monitor.hear(status, now);
      case MISSED -> missed("Some poses were never checked: " + status.getDetail(), now);
      default -> {
        if (status.getBody() != null && types.contains(AlertType.UNWATCHED)) {
          aboutBody(status, now);
        }
      }
    }
  }

  /** Tells of something that was never looked at, and now cannot be. */
  void missed(String text, long now) {
    coolDowns.offer(Alert.of(AlertType.MONITOR, "missed", now, text + ".", Map.of()), now);
  }

  void monitorStopped(String why, long now) {
    monitor.down(why, now);
  }

  /** Tells of what the passing of time alone has made news. */
  void tick(long now) {
    monitor.tick(now);
    coolDowns.release(now);
    Status health = coverage.health();
    if (health != null && Math.abs(now - tidiedAt) > 1_000) {
      tidiedAt = now;
      // A crowd or a notice can end without a record. If it comes again, that is news.
      state.unwatched.entrySet().removeIf(told -> hasLapsedQuietly(told.getKey(), told.getValue()));
      if (health.getNewestPose() != null) {
        coverage.forgetBefore(Micros.of(health.getNewestPose()) - COVERAGE_MICROS);
      }
    }
  }

  private boolean hasLapsedQuietly(String body, byte[] told) {
    return coverage.lapseOf(body) == null
        && WireFormat.STATUS.decode(told).getType() != StatusType.LOST;
  }

  private void aboutBody(Status status, long now) {
    String body = status.getBody();
    Lapse lapse = coverage.lapseOf(body);
    if (lapse != null) {
      if (state.unwatched.put(body, WireFormat.STATUS.encode(lapse.status())) == null) {
        keepLatest(state.unwatched.keySet(), MOST_UNWATCHED);
        changed(Wording.unwatched(lapse.status()), now);
      }
    } else if (status.getType() == StatusType.SKIPPED) {
      coolDowns.offer(Wording.unwatched(status), now);
    } else if (state.unwatched.remove(body) != null) {
      changed(Wording.watchedAgain(status), now);
    }
  }

  private void changed(Alert alert, long now) {
    if (alert.type() == AlertType.RECOVERED) {
      coolDowns.offer(alert, now);
    } else if (!coolDowns.cancelRecovery(alert.subject())) {
      outbox.add(alert);
    }
  }

  private static @Nullable AlertType typeOf(Event event) {
    return switch (event.getType()) {
      case COLLISION -> AlertType.COLLISION;
      case BREACH -> AlertType.BREACH;
      case NEAR_MISS -> AlertType.NEAR_MISS;
      case WARNING -> AlertType.WARNING;
      case ENDED -> Incident.of(event).isPossibleContact() ? AlertType.POSSIBLE_CONTACT : null;
      case SEPARATED, CLEARED, UNKNOWN -> null;
    };
  }

  private static void keepLatest(Set<String> oldestFirst, int most) {
    while (oldestFirst.size() > most) {
      oldestFirst.remove(oldestFirst.iterator().next());
    }
  }
}
