package io.nearmiss.job.source;

import static io.nearmiss.job.source.PartitionReport.NEVER;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pose times of records that were deleted before they were read. Such a gap starts at the
 * fleet's time when it was found, and ends at its partition's next pose. If the topics are read to
 * their end with no such pose, the gap may reach up to the present.
 */
final class MissedPoses {
  private static final class Pending {
    final Status status;
    final ReaderReport.@Nullable Gap gap;
    long foundAt = NEVER;

    Pending(Status status, ReaderReport.@Nullable Gap gap) {
      this.status = status;
      this.gap = gap;
    }

    boolean isIn(RecordSource source) {
      return gap != null
          && gap.partition() == source.partition()
          && gap.topic().equals(source.name());
    }
  }

  private final List<Pending> pending = new ArrayList<>();
  private final Consumer<Status> out;

  /** {@code restored} is what {@link #pending} gave before a restart. */
  MissedPoses(Iterable<Status> restored, Consumer<Status> out) {
    restored.forEach(status -> pending.add(new Pending(status, null)));
    this.out = out;
  }

  void found(ReaderReport.Gap gap, long fleetTime) {
    String place = gap.topic() + " partition " + gap.partition();
    Status status = new Status();
    status.setType(StatusType.MISSED);
    status.setTime(Instant.EPOCH);
    status.setSince(fleetTime == NEVER ? null : Instant.ofEpochMilli(fleetTime));
    status.setDetail(
        gap.to() > gap.from()
            ? String.format(
                Locale.ROOT,
                "%,d records of %s were deleted before they were read; raise the topic's retention",
                gap.to() - gap.from(),
                place)
            : "%s now ends before offset %d, which had been reached; it was cut short or made anew, and is read from its start"
                .formatted(place, gap.from()));
    pending.add(new Pending(status, gap));
  }

  void read(Reading reading) {
    if (!pending.isEmpty() && reading instanceof ReceivedPose pose) {
      close(each -> each.isIn(pose.source()), Micros.toInstant(pose.time()));
    }
  }

  void reported(ReaderReport report, long wallClock) {
    for (Pending each : pending) {
      each.foundAt = each.foundAt == NEVER ? report.at() : each.foundAt;
    }
    ReaderReport.Lag lag = report.lag();
    close(
        each -> lag.caughtUp() && report.at() - lag.millis() > each.foundAt,
        Instant.ofEpochMilli(lag.newest() == NEVER ? wallClock : lag.newest()));
  }

  /** The statuses that still lack their end. */
  List<Status> pending() {
    return pending.stream().map(each -> each.status).toList();
  }

  private void close(Predicate<Pending> which, Instant end) {
    List<Pending> closed = pending.stream().filter(which).toList();
    pending.removeAll(closed);
    for (Pending each : closed) {
      Instant since = each.status.getSince();
      // A checkpoint may still be writing the pending one, so it is copied.
      WireFormat.trustClasses();
      out.accept(
          Status.newBuilder(each.status)
              .setTime(Instant.ofEpochMilli(System.currentTimeMillis()))
              .setUntil(since != null && since.isAfter(end) ? since : end)
              .build());
    }
  }
}
