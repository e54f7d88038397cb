package io.nearmiss.app.history;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.job.kafka.PoseDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Finds some bodies' poses in one partition by their own times.
 *
 * <p>Kafka's time index cannot: it holds append times, which for a recording may be years after the
 * poses'. But a pose is appended shortly before the event that it causes. So the search starts at
 * the event's timestamp, steps back by doubling strides, and bisects on the times in the records.
 */
final class PoseSearch {
  private static final Duration POLL = Duration.ofMillis(200);

  /** Reading this many records costs about as much as one more step of the search. */
  private static final long STRIDE = 2_000;

  /** A place's time is the median of this many, so that one wrong clock cannot mislead. */
  private static final int PROBE_RECORDS = 51;

  /** How far out of order the poses of different bodies may be. */
  private static final long DISORDER_MICROS = 5_000_000;

  private static final int MOST_POSES = 100_000;
  private static final long NO_TIME = Long.MIN_VALUE;

  /** A pose, and the Kafka timestamp of its record. */
  record Found(ReceivedPose pose, long stamped) {}

  private final Consumer<byte[], byte[]> consumer;
  private final PoseDecoder decoder;
  private final TopicPartition partition;
  private final long deadline;
  private final long beginning;
  private final long end;

  /**
   * Every method throws Kafka's TimeoutException once {@link System#nanoTime} passes the deadline.
   */
  PoseSearch(
      Consumer<byte[], byte[]> consumer,
      PoseDecoder decoder,
      TopicPartition partition,
      long deadline) {
    this.consumer = consumer;
    this.decoder = decoder;
    this.partition = partition;
    this.deadline = deadline;
    List<TopicPartition> only = List.of(partition);
    consumer.assign(only);
    this.beginning = consumer.beginningOffsets(only, timeLeft()).getOrDefault(partition, 0L);
    this.end = consumer.endOffsets(only, timeLeft()).getOrDefault(partition, 0L);
  }

  /**
   * The bodies' poses between two times in microseconds, in the order of their offsets.
   *
   * @param stamped the Kafka timestamp of an event between those times
   */
  List<Found> find(Set<String> bodies, long from, long to, long stamped) {
    List<Found> found = new ArrayList<>();
    if (beginning == end) {
      return found;
    }
    consumer.seek(partition, offsetBefore(from - DISORDER_MICROS, stamped));
    int runPastTheEnd = 0;
    boolean reached = false;
    while (hasMore() && runPastTheEnd < PROBE_RECORDS && found.size() < MOST_POSES) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (decoder.decode(record) instanceof ReceivedPose pose) {
          boolean isPast = pose.time() > to + DISORDER_MICROS;
          // The search may have stopped a little short, among another recording's later times.
          reached |= !isPast;
          runPastTheEnd = isPast && reached ? runPastTheEnd + 1 : 0;
          if (pose.time() >= from && pose.time() <= to && bodies.contains(pose.body())) {
            found.add(new Found(pose, record.timestamp()));
          }
        }
      }
    }
    return found;
  }

  /** An offset at most a stride before the first pose at the given time. */
  private long offsetBefore(long time, long stamped) {
    OffsetAndTimestamp indexed =
        consumer
            .offsetsForTimes(Map.of(partition, Math.max(0, stamped)), timeLeft())
            .get(partition);
    long anchor = Math.max(beginning, (indexed == null ? end : indexed.offset()) - PROBE_RECORDS);
    long anchorTime = timeAt(anchor);
    if (anchorTime < time) {
      return bisect(anchor, end, time, Long.MAX_VALUE);
    }
    long ceiling = anchorTime + DISORDER_MICROS;
    long after = anchor;
    for (long stride = STRIDE; after - stride > beginning; stride *= 2) {
      if (isBefore(after - stride, time, ceiling)) {
        return bisect(after - stride, after, time, ceiling);
      }
      after -= stride;
    }
    return bisect(beginning, after, time, ceiling);
  }

  private long bisect(long before, long after, long time, long ceiling) {
    while (after - before > STRIDE) {
      long middle = before + (after - before) / 2;
      if (isBefore(middle, time, ceiling)) {
        before = middle;
      } else {
        after = middle;
      }
    }
    return before;
  }

  /** Times above the ceiling belong to whatever was published before an older recording. */
  private boolean isBefore(long offset, long time, long ceiling) {
    long there = timeAt(offset);
    return there < time || there > ceiling;
  }

  private long timeAt(long offset) {
    consumer.seek(partition, offset);
    List<Long> times = new ArrayList<>();
    while (times.isEmpty() && hasMore()) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (times.size() < PROBE_RECORDS && decoder.decode(record) instanceof ReceivedPose pose) {
          times.add(pose.time());
        }
      }
    }
    return times.stream().sorted().skip(times.size() / 2).findFirst().orElse(NO_TIME);
  }

  private boolean hasMore() {
    return consumer.position(partition, timeLeft()) < end;
  }

  private Duration timeLeft() {
    long nanos = deadline - System.nanoTime();
    if (nanos <= 0) {
      throw new TimeoutException("the search took too long");
    }
    return Duration.ofNanos(nanos);
  }
}
