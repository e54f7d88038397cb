package io.nearmiss.job.source;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/**
 * How far one partition has been read. Times are pose times in milliseconds, or {@link #NEVER}.
 *
 * @param position every record before this offset has been sent on
 * @param leader the body with the newest pose
 * @param lead the time of that pose
 * @param agreed the newest time that two bodies have reached
 * @param clock {@code agreed}, or {@code lead} while the leader is the only one to report
 * @param allowed {@code clock}, or less while the rest of a burst may hold older poses
 * @param appendedAt the broker's timestamp of the last record, or {@link Long#MAX_VALUE}
 * @param old whether the broker's timestamps show that these records did not arrive just now
 */
record PartitionReport(
    TopicPartition partition,
    long position,
    String leader,
    long lead,
    long agreed,
    long clock,
    long allowed,
    long appendedAt,
    boolean old)
    implements Serializable {
  static final long NEVER = Long.MIN_VALUE;
}
