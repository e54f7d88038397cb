package io.nearmiss.app.record;

import io.nearmiss.app.command.Selection;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Set;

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

  private final PoseJournal journal;
  private final Selection selection;
  private final Refusals refusals = new Refusals();
  private long recorded;
  private long leftOut;
  private long unusable;

  Recorder(Path file, Selection selection) {
    this.selection = selection;
    journal = new PoseJournal(file);
  }

  /** Takes a pose topic's next record. */
  public void take(Reading reading) {
    RecordSource source = reading.source();
    boolean refused = refusals.isRefused(source);
    if (!selection.has(reading)) {
      return;
    }
    if (!(reading instanceof ReceivedPose pose)) {
      unusable++;
    } else if (refused) {
      leftOut++;
    } else {
      journal.append(pose.toAvro());
      refusals.written(source, recorded++);
    }
  }

  /** Takes the monitor's word on a record, before or after the record itself, once or often. */
  public void take(Rejection rejection) {
    if (ONLY_LIVE.contains(rejection.getReason()) && rejection.getPartition() != null) {
      refusals.add(rejection.getSource(), rejection.getPartition(), rejection.getPosition());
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
    try (refusals) {
      journal.close();
      Iterator<Long> refused = refusals.writtenInVain();
      if (refused.hasNext()) {
        long removed = journal.remove(refused);
        recorded -= removed;
        leftOut += removed;
      }
    }
  }
}
