package io.nearmiss.app.record;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes a pose topic's poses to a file, less those that the live monitor refused for the moment at
 * which they arrived. A replay sorts its input and knows no clock, so it would use them, and give
 * other events.
 *
 * <p>A pose is written at once. If its rejection comes later, it is taken out on closing.
 */
final class Recorder implements AutoCloseable {
  private static final Set<RejectionReason> ONLY_LIVE =
      EnumSet.of(RejectionReason.FUTURE, RejectionReason.LATE, RejectionReason.OUT_OF_ORDER);

  private record Place(TopicPartition partition, long offset) {}

  private record Moment(String body, Instant time) {}

  /** The offsets that have been taken from one partition. */
  private static final class Stretch {
    final long first;
    long last;

    Stretch(long first) {
      this.first = first;
    }
  }

  private final PoseJournal journal;
  private final Map<TopicPartition, Stretch> taken = new HashMap<>();
  private final Set<Place> refused = new HashSet<>();
  private final Map<Moment, Integer> toTakeOut = new HashMap<>();
  private long recorded;
  private long leftOut;
  private long unusable;

  Recorder(Path file) {
    journal = new PoseJournal(file);
  }

  /** Takes a pose topic's next record. */
  public void take(Reading reading) {
    RecordSource source = reading.source();
    TopicPartition partition = new TopicPartition(source.name(), source.partition());
    taken.computeIfAbsent(partition, unused -> new Stretch(source.position())).last =
        source.position();
    if (!(reading instanceof ReceivedPose pose)) {
      unusable++;
    } else if (refused.contains(new Place(partition, source.position()))) {
      leftOut++;
    } else {
      journal.append(pose.toAvro());
      recorded++;
    }
  }

  /** Takes the monitor's word on a record, before or after the record itself, once or often. */
  public void take(Rejection rejection) {
    if (!ONLY_LIVE.contains(rejection.getReason()) || rejection.getPartition() == null) {
      return;
    }
    TopicPartition partition = new TopicPartition(rejection.getSource(), rejection.getPartition());
    long offset = rejection.getPosition();
    Stretch stretch = taken.get(partition);
    boolean written = stretch != null && stretch.first <= offset && offset <= stretch.last;
    if (refused.add(new Place(partition, offset)) && written) {
      toTakeOut.merge(new Moment(rejection.getBody(), rejection.getTime()), 1, Integer::sum);
    }
  }

  public void flush() {
    journal.flush();
  }

  /** The poses in the file. */
  public long recorded() {
    return recorded;
  }

  /** The poses that the live monitor refused. */
  public long leftOut() {
    return leftOut;
  }

  /** The records that held no pose. */
  public long unusable() {
    return unusable;
  }

  @Override
  public void close() {
    journal.close();
    if (toTakeOut.isEmpty() || recorded == 0) {
      return;
    }
    // Of a body's poses with one time, the monitor used the first to arrive, if any.
    Map<Moment, Integer> toKeep = new HashMap<>();
    toTakeOut.forEach((moment, count) -> toKeep.put(moment, -count));
    journal.forEach(pose -> toKeep.computeIfPresent(momentOf(pose), (moment, count) -> count + 1));
    journal.keepOnly(
        pose -> {
          Integer left = toKeep.computeIfPresent(momentOf(pose), (moment, count) -> count - 1);
          boolean keep = left == null || left >= 0;
          if (!keep) {
            recorded--;
            leftOut++;
          }
          return keep;
        });
    toTakeOut.clear();
  }

  private static Moment momentOf(Pose pose) {
    return new Moment(pose.getBody(), pose.getTime());
  }
}
