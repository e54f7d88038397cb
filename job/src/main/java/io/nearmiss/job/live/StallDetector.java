package io.nearmiss.job.live;

import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides between {@code HEARTBEAT} and {@code STALLED}. A heartbeat needs both that poses are
 * coming in and that event time is coming out of the last stage. Each {@code now} is in
 * milliseconds on any steady clock.
 */
final class StallDetector {
  static final long NO_POSE = Long.MIN_VALUE;

  /** Less would raise an alarm between the poses of a fleet that reports once a second. */
  private static final long LEAST_SILENCE = 2_000;

  private static final long TIME_TO_PASS_THE_STAGES = 5_000;

  private static final class Count {
    long poses;
    long millis;
  }

  private final long longestSilence;
  private final long longestStandstill;
  private final Map<Integer, Count> byReader = new HashMap<>();
  private long newestPose = NO_POSE;
  private long lastPoseAt;
  private long movedAt;

  /** {@code patience} is how long the source may rightly hold event time back. */
  StallDetector(long patience, long now) {
    longestSilence = Math.max(patience, LEAST_SILENCE);
    longestStandstill = 2 * patience + TIME_TO_PASS_THE_STAGES;
    lastPoseAt = now;
    movedAt = now;
  }

  /** One reader has read this many poses in this many milliseconds. */
  void counted(int reader, long poses, long millis, long newest, long now) {
    Count count = byReader.computeIfAbsent(reader, unused -> new Count());
    count.poses += poses;
    count.millis += millis;
    if (poses > 0) {
      if (now - lastPoseAt >= longestSilence) {
        movedAt = now; // Event time had no reason to move meanwhile.
      }
      lastPoseAt = now;
      newestPose = Math.max(newestPose, newest);
    }
  }

  void eventTimeMoved(long now) {
    movedAt = now;
  }

  /** Returns nothing in the first moments, when neither word would be known to be true. */
  @Nullable Status beat(long now, Instant wallClock) {
    double rate = 0;
    for (Count count : byReader.values()) {
      rate += 1_000.0 * (double) count.poses / (double) Math.max(1, count.millis);
    }
    byReader.clear();

    String trouble = trouble(now);
    if (trouble == null && newestPose == NO_POSE) {
      return null;
    }
    Status status = new Status();
    status.setType(trouble == null ? StatusType.HEARTBEAT : StatusType.STALLED);
    status.setTime(wallClock);
    status.setNewestPose(newestPose == NO_POSE ? null : Micros.toInstant(newestPose));
    status.setPosesPerSecond(Math.rint(rate * 10) / 10);
    status.setDetail(trouble == null ? "" : trouble);
    return status;
  }

  private @Nullable String trouble(long now) {
    if (now - lastPoseAt >= longestSilence) {
      return "no usable pose has come for %s, so nothing is being watched; check the producers and the rejected topic"
          .formatted(seconds(now - lastPoseAt));
    }
    if (now - movedAt >= longestStandstill) {
      return "poses are coming, but event time has stood still for %s; their times are not advancing, a partition cannot be read, or the monitor is overloaded"
          .formatted(seconds(now - movedAt));
    }
    return null;
  }

  private static String seconds(long millis) {
    return Durations.format(millis / 1_000 * 1_000_000);
  }
}
