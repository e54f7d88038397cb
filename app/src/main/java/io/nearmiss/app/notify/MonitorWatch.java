package io.nearmiss.app.notify;

import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Says when the monitor's heartbeats stop, and when they are back. It never compares the monitor's
 * clock with this machine's, only their rates.
 */
final class MonitorWatch {
  private static final String SUBJECT = "monitor";
  private static final long PATIENCE = 10_000;

  /** Heartbeats must come for this long, at the pace of the clock, to be more than a backlog. */
  private static final long STEADY = 2_000;

  private static final long JITTER = 1_500;

  private final SavedState state;
  private final ObjLongConsumer<Alert> out;

  /** When a heartbeat last came or, before the first, when the watch began. */
  private long beatAt = Long.MAX_VALUE;

  private long steadySince;
  private long steadyOffset = Long.MAX_VALUE / 2;
  private @Nullable String stall;

  MonitorWatch(SavedState state, ObjLongConsumer<Alert> out) {
    this.state = state;
    this.out = out;
  }

  void hear(Status health, long now) {
    if (health.getType() == StatusType.STALLED) {
      stall = health.getDetail();
      steadySince = now;
      return;
    }
    long time = health.getTime().toEpochMilli();
    long gap = time - state.lastHeartbeat;
    if (state.lastHeartbeat != 0 && gap > PATIENCE) {
      // Nobody was there to see it begin, as when `up` is killed.
      tell("The monitor has been away for " + Wording.duration(gap), time, now);
    }
    if (gap > PATIENCE || Math.abs(now - time - steadyOffset) > JITTER) {
      steadyOffset = now - time;
      steadySince = now;
    }
    state.lastHeartbeat = time;
    beatAt = now;
    stall = null;
    if (state.monitorDown && now - steadySince >= STEADY) {
      state.monitorDown = false;
      out.accept(
          Alert.of(AlertType.RECOVERED, SUBJECT, now, "The monitor is watching again.", Map.of()),
          now);
    }
  }

  void tick(long now) {
    beatAt = Math.min(beatAt, now);
    if (now - beatAt > PATIENCE) {
      down(
          stall != null
              ? "The monitor has stalled: " + stall
              : "The monitor has sent no heartbeat for %s, so it or Kafka is down"
                  .formatted(Wording.duration(now - beatAt)),
          now);
    }
  }

  void down(String why, long now) {
    steadySince = now;
    tell(why, now, now);
  }

  /** Nothing more is said until the monitor is back, so the text must hold until then. */
  private void tell(String why, long time, long now) {
    if (!state.monitorDown) {
      String text = why + ". Until it is back, a collision may go unreported.";
      state.monitorDown = true;
      out.accept(Alert.of(AlertType.MONITOR, SUBJECT, time, text, Map.of()), now);
    }
  }
}
