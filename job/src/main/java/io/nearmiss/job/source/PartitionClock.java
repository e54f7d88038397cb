package io.nearmiss.job.source;

import static io.nearmiss.job.source.PartitionReport.NEVER;

import org.apache.kafka.common.TopicPartition;

/**
 * The time that one partition's poses have reached. It takes two bodies to move it, so one wrong
 * clock cannot; a body is believed on its own only after it has been alone for a while.
 */
final class PartitionClock {
  private final long patience;
  private String leader = "";
  private long lead = NEVER;
  private long agreed = NEVER;
  private long clock = NEVER;
  private long timeAlone;

  /** {@code patience} is how far a body must go on alone, in milliseconds of its own time. */
  PartitionClock(long patience) {
    this.patience = patience;
  }

  void observe(String body, long time) {
    if (time <= agreed) {
      return;
    }
    if (body.equals(leader)) {
      followLeader(time);
    } else if (time > lead) {
      agreed = lead;
      leader = body;
      lead = time;
      timeAlone = 0;
    } else {
      agreed = time;
      // A body that is too far behind to be used is no company.
      if (time + patience > clock) {
        timeAlone = 0;
      }
    }
    clock = Math.max(clock, timeAlone >= patience ? lead : agreed);
  }

  long clock() {
    return clock;
  }

  PartitionReport report(
      TopicPartition partition, long position, long allowed, long appendedAt, boolean old) {
    return new PartitionReport(
        partition, position, leader, lead, agreed, clock, allowed, appendedAt, old);
  }

  private void followLeader(long time) {
    if (time > lead) {
      // One step is never enough: it may be the leader's clock jumping.
      timeAlone = Math.min(patience, timeAlone + Math.min(time - lead, (patience + 1) / 2));
      lead = time;
    }
  }
}
