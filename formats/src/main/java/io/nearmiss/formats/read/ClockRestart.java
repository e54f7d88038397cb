package io.nearmiss.formats.read;

import io.nearmiss.core.pose.ReceivedPose;
import org.jspecify.annotations.Nullable;

/** Notices one body's clock going back, and then running over the same times again. */
final class ClockRestart {
  /** Microseconds. A longer silence parts two stretches, such as an aircraft's flights. */
  private static final long BREAK = 120_000_000;

  /** The first pose after the clock went back over most of a stretch, and that stretch. */
  private @Nullable ReceivedPose afterRestart;

  private long coveredFrom;
  private long coveredTo;

  private long repeats;
  private long stepsBack;
  private long stretchStart;
  private long previous;

  ClockRestart(long firstTime) {
    stretchStart = firstTime;
    previous = firstTime;
  }

  void add(ReceivedPose pose) {
    long step = pose.time() - previous;
    if (step < 0) {
      stepsBack++;
      if (repeats == 0 && -step > (previous - stretchStart) / 2) {
        afterRestart = pose;
        coveredFrom = stretchStart;
        coveredTo = previous;
      }
    }
    if (step < 0 || step > BREAK) {
      stretchStart = pose.time();
    }
    repeats += coveredFrom < pose.time() && pose.time() < coveredTo ? 1 : 0;
    previous = pose.time();
  }

  /** Where it restarted, or null. Shuffled rows go back too often to count. */
  @Nullable ReceivedPose where() {
    return stepsBack * 3 <= repeats ? afterRestart : null;
  }
}
