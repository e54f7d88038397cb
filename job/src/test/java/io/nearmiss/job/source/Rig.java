package io.nearmiss.job.source;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/**
 * The source's rules of time, with lists for partitions and a wall clock that moves in steps. Pose
 * times start at zero, long before the wall clock, as an old recording's do.
 */
final class Rig {
  static final long LATENESS = 3_000;
  static final long STEP = 50;
  static final long WALL_START = 1_000_000_000;

  private record Entry(String body, long time, long appendedAt) {}

  private final List<List<Entry>> logs = new ArrayList<>();
  private final int[] positions;
  private final int[] perStep;
  private final Set<String> paused = new HashSet<>();
  private final PartitionProgress progress = new PartitionProgress(LATENESS);
  private final FleetClock clock = new FleetClock(LATENESS, WALL_START);
  private final List<Long> ahead = new ArrayList<>();

  final List<String> late = new ArrayList<>();
  long now = WALL_START;
  long fleetTime = PartitionReport.NEVER;
  int mostAhead;
  boolean brokerAnswers = true;

  Rig(int partitions) {
    positions = new int[partitions];
    perStep = new int[partitions];
    for (int i = 0; i < partitions; i++) {
      logs.add(new ArrayList<>());
      perStep[i] = 10_000;
    }
  }

  void append(int partition, String body, long time) {
    append(partition, body, time, now);
  }

  void append(int partition, String body, long time, long appendedAt) {
    logs.get(partition).add(new Entry(body, time, appendedAt));
  }

  void readAtMost(int partition, int recordsPerStep) {
    perStep[partition] = recordsPerStep;
  }

  boolean hasReadAll() {
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] < logs.get(i).size()) {
        return false;
      }
    }
    return true;
  }

  /** Lets pose time go from one value to another at the wall clock's pace. */
  void play(long from, long to, LongConsumer produce) {
    for (long time = from; time < to; time += STEP) {
      produce.accept(time);
      step();
    }
  }

  void rest(long millis) {
    play(0, millis, time -> {});
  }

  void step() {
    Map<TopicPartition, Long> ends = new HashMap<>();
    for (int i = 0; i < positions.length; i++) {
      ends.put(id(i), (long) logs.get(i).size());
    }
    long newestWhenAsked = clock.newest();
    for (int i = 0; i < positions.length; i++) {
      read(i);
    }
    mostAhead = Math.max(mostAhead, ahead.size());
    now += STEP;
    progress.reports(now).forEach(clock::report);
    if (brokerAnswers) {
      clock.ends(ends, newestWhenAsked, now);
    }
    long time = clock.advance(now);
    if (time > fleetTime) {
      fleetTime = time;
      ahead.removeIf(each -> each <= time);
      progress.fleetReached(time);
      progress.pace(this::setValve);
    }
  }

  private void read(int partition) {
    TopicPartition id = id(partition);
    List<Entry> log = logs.get(partition);
    int end = Math.min(log.size(), positions[partition] + perStep[partition]);
    while (positions[partition] < end && !paused.contains(id.toString())) {
      int offset = positions[partition]++;
      Entry entry = log.get(offset);
      if (entry.time() + LATENESS < fleetTime) {
        late.add(entry.body());
      }
      ahead.add(entry.time());
      if (progress.of(id).sent(stamped(id, offset, entry), poseOf(entry))) {
        progress.pace(this::setValve);
      }
    }
    progress.reached(Map.of(id, (long) positions[partition]));
  }

  private void setValve(List<String> pause, List<String> resume) {
    paused.addAll(pause);
    resume.forEach(paused::remove);
  }

  private static ReceivedPose poseOf(Entry entry) {
    return new ReceivedPose(
        entry.time() * 1_000,
        entry.body(),
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        "",
        "",
        "",
        RecordSource.inFile("", 0));
  }

  private static ConsumerRecord<byte[], byte[]> stamped(
      TopicPartition id, int offset, Entry entry) {
    return new ConsumerRecord<>(
        id.topic(),
        id.partition(),
        offset,
        entry.appendedAt(),
        TimestampType.LOG_APPEND_TIME,
        0,
        0,
        null,
        null,
        new RecordHeaders(),
        Optional.empty());
  }

  private static TopicPartition id(int partition) {
    return new TopicPartition("poses", partition);
  }
}
