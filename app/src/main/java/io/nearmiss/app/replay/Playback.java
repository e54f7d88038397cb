package io.nearmiss.app.replay;

import io.nearmiss.job.pose.Reading;
import io.nearmiss.job.pose.ReceivedPose;
import java.util.Iterator;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.SourceOutput;

/** Plays readings with watermarks that keep pace with them, so that memory stays flat. */
final class Playback {
  private static final int READINGS_PER_TURN = 64;

  /** The least and the greatest step of the watermark while anything is present, in ms. */
  private static final long SMALLEST_STEP = 50;

  private static final long LARGEST_STEP = 5_000;

  private final Iterator<? extends Reading> readings;
  private final long lateness;
  private final long longestHold;
  private long newest = Long.MIN_VALUE;
  private long watermark = Long.MIN_VALUE;

  /** No pose may be more than {@code lateness} microseconds older than one before it. */
  Playback(Iterator<? extends Reading> readings, long lateness, long longestHold) {
    this.readings = readings;
    this.lateness = lateness;
    this.longestHold = longestHold;
  }

  /** Plays a few readings, and says whether more may follow. */
  boolean play(SourceOutput<Reading> out) {
    for (int i = 0; i < READINGS_PER_TURN; i++) {
      if (!readings.hasNext()) {
        playHoldsOut(Long.MAX_VALUE, out);
        return false;
      }
      Reading reading = readings.next();
      if (reading instanceof ReceivedPose pose && pose.time() > newest) {
        playHoldsOut(promiseAfter(pose.time()), out);
        newest = pose.time();
      }
      out.collect(reading);
    }
    if (newest != Long.MIN_VALUE && promiseAfter(newest) >= watermark + SMALLEST_STEP) {
      advanceTo(promiseAfter(newest), out);
    }
    return true;
  }

  /** Crosses a silence in steps: in one leap, all the pieces of all long holds would pile up. */
  private void playHoldsOut(long limit, SourceOutput<Reading> out) {
    if (newest == Long.MIN_VALUE) {
      return;
    }
    long end = Math.min(limit, (newest + longestHold) / 1000);
    for (long next = promiseAfter(newest) + LARGEST_STEP; next < end; next += LARGEST_STEP) {
      advanceTo(next, out);
    }
  }

  private long promiseAfter(long time) {
    return Math.floorDiv(time - lateness, 1000) - 1;
  }

  private void advanceTo(long millis, SourceOutput<Reading> out) {
    watermark = millis;
    out.emitWatermark(new Watermark(millis));
  }
}
