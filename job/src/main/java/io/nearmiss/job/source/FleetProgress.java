package io.nearmiss.job.source;

import org.jspecify.annotations.Nullable;

/**
 * The {@link FleetClock} and the {@link Backlog}, fed alike and asked together. Both look at every
 * partition, so an answer is used again for a moment: the cost then grows with the partitions, and
 * not with the partitions times the readers.
 */
final class FleetProgress {
  /** Less than a reader's time between questions, so that a lone reader's answers are all fresh. */
  private static final long MILLIS_PER_ANSWER = 25;

  private final FleetClock clock;
  private final Backlog backlog;
  private WatermarkEnumerator.@Nullable Answer answer;
  private long answeredAt;

  FleetProgress(long patience, long now) {
    clock = new FleetClock(patience, now);
    backlog = new Backlog(now);
  }

  void report(PartitionReport report) {
    clock.report(report);
    backlog.report(report);
  }

  /** Takes the ends that the broker was asked for when the fleet's newest time was this. */
  void ends(EndOffsets.Ends ends, long askedAt, long newestThen, long now) {
    clock.ends(ends.offsets(), newestThen, now);
    backlog.ends(ends, askedAt);
  }

  void endsUnknown(String cause) {
    backlog.endsUnknown(cause);
  }

  WatermarkEnumerator.Answer answer(long now, long wallClock) {
    if (answer == null || now - answeredAt >= MILLIS_PER_ANSWER) {
      long time = clock.advance(now);
      answer = new WatermarkEnumerator.Answer(time, backlog.lag(now, wallClock, clock.newest()));
      answeredAt = now;
    }
    return new WatermarkEnumerator.Answer(answer.fleetTime(), answer.lag().plus(now - answeredAt));
  }
}
