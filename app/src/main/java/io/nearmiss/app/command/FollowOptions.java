package io.nearmiss.app.command;

import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.TopicReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command that follows a topic starts, and when it ends. */
public final class FollowOptions {
  private static final Duration POLL = Duration.ofMillis(100);

  /** How long after the end of a period its last records are waited for. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  @Option(
      names = "--from-beginning",
      description = "Start with the oldest record that the topic still holds, not with the next.")
  private boolean fromBeginning;

  @Option(
      names = "--until-idle",
      paramLabel = "DURATION",
      description = "Exit when no record has come for this long. Default: follow until Ctrl-C.")
  private @Nullable Duration untilIdle;

  /** Where the topic ended once the chosen period was over. */
  private @Nullable Map<TopicPartition, Long> lastOffsets;

  /** Whether to start with the oldest record. A period may lie anywhere in the topic. */
  public boolean readsThePast(Selection selection) {
    return fromBeginning || selection.from() != Long.MIN_VALUE || selection.to() != Long.MAX_VALUE;
  }

  /** Hands over each batch, empty ones too, until the end comes or {@code take} returns false. */
  public void follow(
      TopicReader reader,
      Selection selection,
      StopSignal stop,
      Predicate<ConsumerRecords<byte[], byte[]>> take) {
    try {
      long lastRecordAt = System.nanoTime();
      while (!stop.isRequested()) {
        ConsumerRecords<byte[], byte[]> batch = reader.poll(POLL);
        if (!take.test(batch) || hasReadAllOf(selection, reader, batch.isEmpty())) {
          return;
        }
        if (!batch.isEmpty()) {
          lastRecordAt = System.nanoTime();
        } else if (isOver(lastRecordAt, reader)) {
          return;
        }
      }
    } catch (InterruptException e) {
      boolean unused = stop.isRequested();
    }
  }

  /** An idle reader asks the broker again, so that one that has gone is not waited for. */
  private boolean hasReadAllOf(Selection selection, TopicReader reader, boolean idle) {
    if ((lastOffsets == null || idle) && Micros.of(Instant.now().minus(GRACE)) > selection.to()) {
      lastOffsets = reader.ends();
    }
    return lastOffsets != null && reader.hasReached(lastOffsets);
  }

  /** A slow or absent broker must not pass for an idle topic, so the broker has the last word. */
  private boolean isOver(long lastRecordAt, TopicReader reader) {
    if (untilIdle == null
        || Duration.ofNanos(System.nanoTime() - lastRecordAt).compareTo(untilIdle) < 0) {
      return false;
    }
    try {
      return reader.hasReached(reader.ends());
    } catch (TimeoutException e) {
      throw new UnusableInputException(
          "Kafka stopped answering before the topic's end was read", e);
    }
  }
}
