package io.nearmiss.job.kafka;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Follows every partition of some topics, in no group, and takes up partitions added later. */
public final class TopicReader implements AutoCloseable {
  private static final Duration DISCOVERY_INTERVAL = Duration.ofSeconds(10);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<String> topics;
  private long discoveredAt;

  /** The reader's place is fixed when this returns: no later record is missed. */
  public TopicReader(KafkaConnection kafka, List<String> topics, boolean fromBeginning) {
    this.topics = topics;
    consumer =
        kafka.newConsumer(
            Map.of("metadata.max.age.ms", String.valueOf(DISCOVERY_INTERVAL.toMillis())));
    try {
      discover();
      if (fromBeginning) {
        consumer.seekToBeginning(consumer.assignment());
      } else {
        consumer.seekToEnd(consumer.assignment());
      }
      consumer.assignment().forEach(consumer::position);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    if (System.nanoTime() - discoveredAt > DISCOVERY_INTERVAL.toNanos()) {
      discover();
    }
    return consumer.poll(timeout);
  }

  /** The offset of each partition's next record to be written, which the broker is asked for. */
  public Map<TopicPartition, Long> ends() {
    return consumer.endOffsets(consumer.assignment(), DISCOVERY_INTERVAL);
  }

  public boolean hasReached(Map<TopicPartition, Long> offsets) {
    return offsets.entrySet().stream()
        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    consumer.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void discover() {
    Set<TopicPartition> partitions = new HashSet<>(consumer.assignment());
    for (String topic : topics) {
      consumer
          .partitionsFor(topic)
          .forEach(each -> partitions.add(new TopicPartition(topic, each.partition())));
    }
    consumer.assign(partitions);
    discoveredAt = System.nanoTime();
  }
}
