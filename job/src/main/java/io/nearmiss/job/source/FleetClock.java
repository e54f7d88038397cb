package io.nearmiss.job.source;

import static io.nearmiss.job.source.PartitionReport.NEVER;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The pose time that the whole fleet has reached, and up to which every partition has been read.
 * The watermark is this, less the lateness. It is the least of:
 *
 * <ul>
 *   <li>for each partition, its own clock, within its {@link BurstLimit}; or, once it has been read
 *       to an end that the broker gave, the fleet's time when the broker was asked;
 *   <li>the fleet's time among <em>settled</em> records, which have been in the topic for {@code
 *       patience}, plus that patience. This never binds while poses come at their own pace. When a
 *       backlog arrives in a burst, it gives every producer that long to deliver its share.
 * </ul>
 *
 * <p>Each {@code now} is in milliseconds on any steady clock.
 */
final class FleetClock {
  private record Ends(long seenAt, Map<TopicPartition, Long> offsets) {}

  /** When the fleet had reached {@code time}, the partition ended at {@code offset}. */
  private record Milestone(long offset, long time) {}

  private static final class Partition {
    final Deque<PartitionReport> unsettled = new ArrayDeque<>();
    @Nullable PartitionReport latest;
    @Nullable PartitionReport settled;
    @Nullable Milestone next;
    long passed = NEVER;

    long clock() {
      if (latest == null) {
        return NEVER;
      }
      if (next != null && latest.position() >= next.offset()) {
        passed = Math.max(passed, next.time());
        next = null;
      }
      return Math.max(passed, latest.allowed());
    }
  }

  private final long patience;
  private final Map<TopicPartition, Partition> partitions = new HashMap<>();
  private final Deque<Ends> recentEnds = new ArrayDeque<>();
  private @Nullable Ends settledEnds;
  private final Leader leader;
  private boolean knowsAllPartitions;

  private long newest = NEVER;
  private long newestSettled = NEVER;
  private long ceiling = NEVER;
  private long time = NEVER;

  FleetClock(long patience, long now) {
    this.patience = patience;
    this.leader = new Leader(patience, now);
  }

  void report(PartitionReport report) {
    Partition partition = partition(report.partition());
    if (partition.latest == null || partition.latest.position() != report.position()) {
      partition.unsettled.add(report);
    }
    partition.latest = report;
  }

  /** The newest time that the fleet is known to have reached, as of the last {@link #advance}. */
  long newest() {
    return newest;
  }

  /** Takes every partition's end, which the broker was asked for when {@link #newest} was this. */
  void ends(Map<TopicPartition, Long> offsets, long newestWhenAsked, long now) {
    knowsAllPartitions = true;
    recentEnds.add(new Ends(now, offsets));
    offsets.forEach(
        (id, offset) -> {
          Partition partition = partition(id);
          if (partition.next == null) {
            partition.next = new Milestone(offset, newestWhenAsked);
          }
        });
  }

  /** Returns the fleet's time, which never goes back, or {@link PartitionReport#NEVER}. */
  long advance(long now) {
    settle(now);

    List<PartitionReport> latest = reports(partition -> partition.latest);
    List<PartitionReport> settledReports = reports(partition -> partition.settled);
    leader.update(latest, now);
    boolean oneBodyLeft = leader.isAlone(settledReports, isHeldBack(), now);
    newest = reachedAmong(latest, oneBodyLeft);

    long settled = reachedAmong(settledReports, oneBodyLeft);
    if (settled > newestSettled) {
      newestSettled = settled;
      ceiling = Math.max(ceiling, Math.min(newest, settled + patience));
    }

    long least = knowsAllPartitions ? ceiling : NEVER;
    for (Partition partition : partitions.values()) {
      least = Math.min(least, partition.clock());
    }
    time = Math.max(time, least);
    return time;
  }

  private void settle(long now) {
    while (!recentEnds.isEmpty() && now - recentEnds.getFirst().seenAt() >= patience) {
      settledEnds = recentEnds.removeFirst();
    }
    for (Partition partition : partitions.values()) {
      while (!partition.unsettled.isEmpty() && isSettled(partition.unsettled.getFirst())) {
        partition.settled = partition.unsettled.removeFirst();
      }
    }
  }

  /** Offsets need no clocks to agree; timestamps serve only until we have watched long enough. */
  private boolean isSettled(PartitionReport report) {
    return settledEnds == null
        ? report.old()
        : report.position() <= settledEnds.offsets().getOrDefault(report.partition(), -1L);
  }

  /** Whether settled records are still unread, as when a reader waits for event time. */
  private boolean isHeldBack() {
    Ends ends = settledEnds;
    return ends != null
        && reports(partition -> partition.latest).stream()
            .anyMatch(each -> each.position() < ends.offsets().getOrDefault(each.partition(), 0L));
  }

  private static long reachedAmong(List<PartitionReport> reports, boolean oneBodyLeft) {
    long reached = Leader.agreedAmong(reports);
    if (oneBodyLeft) {
      for (PartitionReport report : reports) {
        reached = Math.max(reached, report.clock());
      }
    }
    return reached;
  }

  private List<PartitionReport> reports(Function<Partition, @Nullable PartitionReport> which) {
    return partitions.values().stream().map(which).filter(Objects::nonNull).toList();
  }

  private Partition partition(TopicPartition id) {
    return partitions.computeIfAbsent(id, unused -> new Partition());
  }
}
