package io.nearmiss.app.monitor;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.job.live.Heartbeats;
import io.nearmiss.job.source.SteadyClock;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the terminal has yet to say of the job's health and coverage. Thread-safe. */
final class StatusBoard {
  private static final long MOST_QUIET_MILLIS = 10 * Heartbeats.PERIOD.toMillis();
  private static final int MOST_LINES = 100;

  private final CoverageNews news = new CoverageNews();
  private final List<String> lines = new ArrayList<>();
  private @Nullable Status health;
  private long heardAt = SteadyClock.millis();

  synchronized void see(Coverage coverage, long now) {
    Status latest = coverage.health();
    if (latest != null && !latest.equals(health)) {
      health = latest;
      heardAt = now;
    }
    // A monitor that nobody supervises never has its lines taken.
    if (lines.size() < MOST_LINES) {
      lines.addAll(news.of(coverage, now));
    }
  }

  /** Forgets the last heartbeat, which was of a job that has since stopped. */
  synchronized void restarted() {
    health = null;
    heardAt = SteadyClock.millis();
  }

  synchronized boolean isHealthy() {
    return health != null && trouble().isEmpty();
  }

  /** What the last heartbeat complained of, or that it is overdue. */
  synchronized Optional<String> trouble() {
    if (SteadyClock.millis() - heardAt > MOST_QUIET_MILLIS) {
      return Optional.of("the monitor gives no heartbeat, so nothing is known to be watched");
    }
    return Optional.ofNullable(health).map(Status::getDetail).filter(detail -> !detail.isEmpty());
  }

  /** What has changed since the last call. */
  synchronized List<String> takeLines() {
    List<String> taken = List.copyOf(lines);
    lines.clear();
    return taken;
  }
}
