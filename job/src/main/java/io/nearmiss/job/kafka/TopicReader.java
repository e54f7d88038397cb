package io.nearmiss.job.kafka;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Follows every partition of some topics. It joins no group and commits nothing. Topics and
 * partitions that appear later are read from their beginning.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration DISCOVERY_INTERVAL = Duration.ofSeconds(10);
  private static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(30);

  private final Consumer<byte[], byte[]> consumer;
  private final List<String> topics;
  private final Duration patience;
  private long discoveredAt;

  /** The reader's place is fixed when this returns, so no later record is missed. */
  public TopicReader(KafkaConnection kafka, List<String> topics, boolean fromBeginning) {
    this(kafka, topics, fromBeginning, DEFAULT_PATIENCE);
  }

  /** A question to the broker that takes longer than {@code patience} throws a TimeoutException. */
  public TopicReader(
      KafkaConnection kafka, List<String> topics, boolean fromBeginning, Duration patience) {
    this.topics = topics;
    this.patience = patience;
    consumer =
        kafka.newConsumer(
            Map.of("metadata.max.age.ms", String.valueOf(DISCOVERY_INTERVAL.toMillis())));
    try {
      discover();
      if (!fromBeginning) {
        consumer.seekToEnd(consumer.assignment());
      }
      consumer.assignment().forEach(this::position);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The partitions of those of the topics that exist. */
  public static List<TopicPartition> partitionsOf(
      Consumer<?, ?> consumer, List<String> topics, Duration patience) {
    return topics.stream()
        .flatMap(topic -> consumer.partitionsFor(topic, patience).stream())
        .map(info -> new TopicPartition(info.topic(), info.partition()))
        .toList();
  }

  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    if (System.nanoTime() - discoveredAt > DISCOVERY_INTERVAL.toNanos()) {
      discover();
    }
    if (!consumer.assignment().isEmpty()) {
      return consumer.poll(timeout);
    }
    try {
      Thread.sleep(timeout.toMillis());
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
    return ConsumerRecords.empty();
  }

  /** Asks the broker for the offset at which each partition's next record will be written. */
  public Map<TopicPartition, Long> ends() {
    discover();
    return consumer.endOffsets(consumer.assignment(), patience);
  }

  public boolean hasReached(Map<TopicPartition, Long> offsets) {
    return offsets.entrySet().stream().allMatch(end -> position(end.getKey()) >= end.getValue());
  }

  /** How many records lie before the given ends. A topic that was made anew is started again. */
  public long backlog(Map<TopicPartition, Long> ends) {
    long backlog = 0;
    for (Map.Entry<TopicPartition, Long> end : ends.entrySet()) {
      if (end.getValue() < position(end.getKey())) {
        consumer.seekToBeginning(List.of(end.getKey()));
      }
      backlog += Math.max(0, end.getValue() - position(end.getKey()));
    }
    return backlog;
  }

  /** Passes over the same share, from 0 to 1, of what each partition holds before its end. */
  public void skip(Map<TopicPartition, Long> ends, double share) {
    ends.forEach(
        (partition, end) ->
            seek(partition, position(partition) + (long) ((end - position(partition)) * share)));
  }

  public void seek(TopicPartition partition, long offset) {
    consumer.seek(partition, offset);
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    // Nothing is committed, so there is nothing to wait for.
    consumer.close(CloseOptions.timeout(Duration.ZERO));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private long position(TopicPartition partition) {
    return consumer.position(partition, patience);
  }

  private void discover() {
    Set<TopicPartition> added = new HashSet<>(partitionsOf(consumer, topics, patience));
    added.removeAll(consumer.assignment());
    if (!added.isEmpty()) {
      Set<TopicPartition> all = new HashSet<>(consumer.assignment());
      all.addAll(added);
      consumer.assign(all);
      consumer.seekToBeginning(added);
    }
    discoveredAt = System.nanoTime();
  }
}
