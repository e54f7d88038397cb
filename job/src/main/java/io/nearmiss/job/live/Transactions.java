package io.nearmiss.job.live;

import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.UnusableInputException;
import java.io.Serializable;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Keeps {@code --exactly-once} from losing events. Kafka aborts a transaction that outlasts its
 * timeout, and the connector then only logs that the commit failed. So no checkpoint may complete
 * that could hold such a transaction: the job goes back to its last one, and writes the events
 * again.
 *
 * @param timeout the producer's {@code transaction.timeout.ms}
 * @param interval the milliseconds between checkpoints
 */
record Transactions(long timeout, long interval) implements Serializable {
  /** Each failed checkpoint leaves a producer open, until a restart closes them. */
  static final int MOST_FAILED_CHECKPOINTS = 60;

  Transactions {
    if (interval >= timeout) {
      throw new UnusableInputException(
          "with --exactly-once, the checkpoint interval (%s) must be shorter than transaction.timeout.ms (%s), or Kafka would drop events; lower --checkpoint-interval"
              .formatted(Durations.format(interval * 1_000), Durations.format(timeout * 1_000)));
    }
  }

  /** With {@link Guard}'s half of the slack, this leaves a sixth of it for the commit. */
  Duration longestCheckpoint() {
    return Duration.ofMillis(Math.max(10, (timeout - interval) / 3));
  }

  Guard guard(long wallClock) {
    return new Guard(interval + (timeout - interval) / 2, wallClock);
  }

  /** Follows one run of the job's checkpoints, by the JobManager's clock. */
  static final class Guard {
    private final long longestWait;
    private final NavigableMap<Long, Long> begun = new TreeMap<>();

    /** No transaction that is open is older than this. */
    private long committedTo;

    private Guard(long longestWait, long wallClock) {
      this.longestWait = longestWait;
      this.committedTo = wallClock;
    }

    /** Throws, and so fails the job, if this checkpoint comes too late to commit what is open. */
    void begun(long id, long timestamp) {
      if (timestamp - committedTo > longestWait) {
        throw new UnusableInputException(
            "no checkpoint completed for %s, and Kafka may drop transactions that old; the events are written again from the last one"
                .formatted(Durations.format((timestamp - committedTo) / 1_000 * 1_000_000)));
      }
      begun.put(id, timestamp);
    }

    void completed(long id) {
      committedTo = begun.getOrDefault(id, committedTo);
      begun.headMap(id, true).clear();
    }
  }
}
