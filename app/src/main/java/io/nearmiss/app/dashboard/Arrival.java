package io.nearmiss.app.dashboard;

import org.apache.kafka.common.TopicPartition;

/**
 * When a record reached Kafka and the dashboard.
 *
 * @param partition the partition that holds it
 * @param stamped its Kafka timestamp, in milliseconds since the epoch
 * @param heard when it came, or would have come had the dashboard been running, by {@link #now()}
 * @param fresh false for what the topic held before the dashboard began to follow it
 */
record Arrival(TopicPartition partition, long stamped, long heard, boolean fresh) {
  /** Stands for a time so long ago that everything has timed out since. */
  static final long NEVER = Long.MIN_VALUE / 2;

  /** Milliseconds on a clock that nobody sets, so that setting the time cannot hide a silence. */
  static long now() {
    return System.nanoTime() / 1_000_000;
  }
}
