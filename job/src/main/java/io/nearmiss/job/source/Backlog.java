package io.nearmiss.job.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Measures how far behind the topics the readers are. It notes where the topics ended at each
 * moment, and sees when the readers get there, so it needs neither the poses' clocks nor the
 * broker's. Each {@code now} is in milliseconds on any steady clock.
 */
final class Backlog {
  /** A shorter lag is usual, and needs no explaining. */
  static final long NOTABLE_MILLIS = 1_000;

  /** The further behind, the fewer notes are taken: the lag is right to this fraction of itself. */
  private static final int NOTES_PER_LAG = 32;

  private record Note(long askedAt, Map<TopicPartition, Long> ends) {}

  private final Deque<Note> unread = new ArrayDeque<>();
  private final Map<TopicPartition, PartitionReport> reports = new HashMap<>();
  private EndOffsets.Ends latest = new EndOffsets.Ends(Map.of(), Map.of());
  private @Nullable String failure;
  private boolean caughtUp;
  private long readAsOf;

  Backlog(long now) {
    readAsOf = now;
  }

  void report(PartitionReport report) {
    reports.put(report.partition(), report);
  }

  void ends(EndOffsets.Ends ends, long askedAt) {
    latest = ends;
    failure = null;
    if (unread.isEmpty()
        || askedAt - unread.getLast().askedAt() >= (askedAt - readAsOf) / NOTES_PER_LAG) {
      unread.add(new Note(askedAt, ends.offsets()));
    }
  }

  void endsUnknown(String cause) {
    failure = cause;
  }

  /** {@code newest} is only passed on. */
  ReaderReport.Lag lag(long now, long wallClock, long newest) {
    while (!unread.isEmpty() && unreadOf(unread.getFirst().ends()).findAny().isEmpty()) {
      readAsOf = unread.removeFirst().askedAt();
      caughtUp = true;
    }
    long millis = now - readAsOf;
    if (!caughtUp && !unread.isEmpty()) {
      // Only the broker's timestamps tell how long records had waited before we started.
      long oldest =
          unreadOf(unread.getFirst().ends())
              .map(reports::get)
              .filter(Objects::nonNull)
              .mapToLong(PartitionReport::appendedAt)
              .reduce(wallClock, Math::min);
      millis = Math.max(millis, wallClock - oldest);
    }
    return new ReaderReport.Lag(millis, caughtUp, millis < NOTABLE_MILLIS ? "" : cause(), newest);
  }

  private String cause() {
    if (failure != null) {
      return "Kafka does not say where the pose topics end (" + failure + ")";
    }
    if (unread.isEmpty()) {
      return "Kafka is slow to say where the pose topics end";
    }
    // Other partitions may be paused on its account, so this cause comes first.
    Optional<TopicPartition> blocked =
        unreadOf(unread.getFirst().ends())
            .filter(each -> position(each) >= latest.stable().getOrDefault(each, Long.MAX_VALUE))
            .findAny();
    if (blocked.isPresent()) {
      return "a producer's open transaction holds back %s partition %d; its poses will be checked once that ends"
          .formatted(blocked.get().topic(), blocked.get().partition());
    }
    long records = 0;
    for (Map.Entry<TopicPartition, Long> end : latest.offsets().entrySet()) {
      records += Math.max(0, end.getValue() - position(end.getKey()));
    }
    return String.format(
        Locale.ROOT,
        "%,d records wait to be read; the monitor is %s",
        records,
        caughtUp ? "overloaded, or a burst of old poses has come" : "catching up");
  }

  private Stream<TopicPartition> unreadOf(Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream()
        .filter(end -> position(end.getKey()) < end.getValue())
        .map(Map.Entry::getKey);
  }

  private long position(TopicPartition partition) {
    PartitionReport report = reports.get(partition);
    return report == null ? 0 : report.position();
  }
}
