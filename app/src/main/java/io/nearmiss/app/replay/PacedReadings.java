package io.nearmiss.app.replay;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Plays readings with watermarks that keep pace with them, so that memory stays flat. */
final class PacedReadings {
  private static final int READINGS_PER_TURN = 64;

  /** Milliseconds. */
  private static final long SMALLEST_STEP = 50;

  private final Iterator<? extends Reading> readings;
  private final long lateness;

  private long newest = Long.MIN_VALUE;
  private long watermark = Long.MIN_VALUE;

  /** No pose may be more than {@code lateness} microseconds older than one before it. */
  PacedReadings(Iterator<? extends Reading> readings, long lateness) {
    this.readings = readings;
    this.lateness = lateness;
  }

  /** Plays a few readings, and says whether more may follow. */
  boolean play(Consumer<Reading> out, LongConsumer watermarks) {
    for (int i = 0; i < READINGS_PER_TURN; i++) {
      if (!readings.hasNext()) {

        return false;
      }
      Reading reading = readings.next();
      if (reading instanceof ReceivedPose pose && pose.time() > newest) {

        newest = pose.time();
      }
      out.accept(reading);
    }
    if (newest != Long.MIN_VALUE && promiseAfter(newest) >= watermark + SMALLEST_STEP) {
      watermark = promiseAfter(newest);
      watermarks.accept(watermark);
    }
    return true;
  }

  private long promiseAfter(long time) {
    return Math.floorDiv(time - lateness, 1000) - 1;
  }
}
