package io.nearmiss.job.source;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.job.kafka.PoseDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** What one reader has sent on from each of its partitions, and which of them must wait. */
final class PartitionProgress {
  /** In place of a timestamp that is not the broker's. */
  private static final long UNSTAMPED = Long.MAX_VALUE;

  /** One partition's share. */
  final class Entry {
    private final PartitionClock clock = new PartitionClock(patience);
    private final BurstLimit burst = new BurstLimit(patience);
    private long position = -1;
    private long appendedAt = UNSTAMPED;
    private int sinceMark;
    private boolean paused;

    /** Returns whether it is time to call {@link #pace}. */
    boolean sent(ConsumerRecord<?, ?> read, Reading reading) {
      position = read.offset() + 1;
      appendedAt = UNSTAMPED;
      if (PoseDecoder.isStampedByBroker(read)) {
        appendedAt = read.timestamp();
        burst.arriving(appendedAt, clock.clock());
      }
      if (!(reading instanceof ReceivedPose pose)) {
        return false;
      }
      long time = Math.min(Math.floorDiv(pose.time(), 1_000), PoseDecoder.arrival(read));
      clock.observe(pose.body(), time);
      if (++sinceMark < ReadAhead.POSES_PER_MARK) {
        return false;
      }
      sinceMark = 0;
      readAhead.mark(clock.clock());
      return true;
    }

    private PartitionReport report(TopicPartition partition, long wallClock) {
      if (paused) {
        burst.waiveIfBinding(fleetTime);
      }
      boolean old = appendedAt <= wallClock - patience;
      long allowed = appendedAt == UNSTAMPED ? clock.clock() : burst.applyTo(clock.clock());
      return clock.report(partition, position, allowed, appendedAt, old);
    }
  }

  /** Takes the names of the splits to pause, and of those to resume. */
  interface Valve {
    void set(List<String> pause, List<String> resume);
  }

  private final long patience;
  private final Map<TopicPartition, Entry> entries = new HashMap<>();
  private final ReadAhead readAhead = new ReadAhead();
  private long fleetTime = PartitionReport.NEVER;

  PartitionProgress(long patience) {
    this.patience = patience;
  }

  Entry of(TopicPartition partition) {
    return entries.computeIfAbsent(partition, unused -> new Entry());
  }

  void reached(Map<TopicPartition, Long> positions) {
    positions.forEach((partition, position) -> of(partition).position = position);
  }

  /** The fleet's clock may trail a live partition by the patience, which must never pause it. */
  void fleetReached(long time) {
    fleetTime = time;
    readAhead.freeUpTo(time + patience);
  }

  void pace(Valve valve) {
    List<String> pause = new ArrayList<>();
    List<String> resume = new ArrayList<>();
    entries.forEach(
        (partition, entry) -> {
          if (entry.paused != readAhead.isTooFar(entry.clock.clock())) {
            entry.paused = !entry.paused;
            (entry.paused ? pause : resume).add(partition.toString());
          }
        });
    if (!pause.isEmpty() || !resume.isEmpty()) {
      valve.set(pause, resume);
    }
  }

  List<PartitionReport> reports(long wallClock) {
    List<PartitionReport> reports = new ArrayList<>();
    entries.forEach(
        (partition, entry) -> {
          if (entry.position >= 0) {
            reports.add(entry.report(partition, wallClock));
          }
        });
    return reports;
  }
}
