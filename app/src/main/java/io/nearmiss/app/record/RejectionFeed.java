package io.nearmiss.app.record;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Rejection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Hands on the live monitor's rejections as they are written. */
final class RejectionFeed implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration FOR_THE_MONITORS_LAST_WORD = Duration.ofSeconds(1);

  private final KafkaConnection kafka;
  private final TopicReader reader;
  private final Consumer<Rejection> rejections;
  private final Consumer<String> warnings;
  private boolean warned;

  RejectionFeed(
      KafkaConnection kafka,
      boolean fromBeginning,
      Consumer<Rejection> rejections,
      Consumer<String> warnings) {
    List<String> topic = List.of(kafka.topics().rejected());
    kafka.createTopics(topic);
    this.kafka = kafka;
    this.reader = new TopicReader(kafka, topic, fromBeginning);
    this.rejections = rejections;
    this.warnings = warnings;
  }

  /** Hands on those that have been fetched, without waiting. */
  public void poll() {
    read(Duration.ZERO);
  }

  /** Hands on all that the topic holds now. */
  public void catchUp() {
    Map<TopicPartition, Long> ends = reader.ends();
    while (!reader.hasReached(ends)) {
      read(POLL);
    }
  }

  /** Gives the monitor a moment to judge the last poses, and then catches up. */
  public void finish() {
    try {
      long deadline = System.nanoTime() + FOR_THE_MONITORS_LAST_WORD.toNanos();
      while (System.nanoTime() < deadline) {
        read(POLL);
      }
      catchUp();
    } catch (KafkaException e) {
      warnings.accept("the last rejections could not be read, so the file may hold them");
    }
  }

  @Override
  public void close() {
    reader.close();
  }

  private void read(Duration wait) {
    for (ConsumerRecord<byte[], byte[]> each : reader.poll(wait)) {
      try {
        rejections.accept(kafka.decodeRejection(each.value()));
      } catch (UnusableInputException e) {
        if (!warned) {
          warned = true;
          warnings.accept(each.topic() + ": " + e.getMessage());
        }
      }
    }
  }
}
