package io.nearmiss.app.faults;

import static io.nearmiss.app.live.TestTopics.DEADLINE;

import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.schemas.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** The event topic with its open and aborted transactions, which consumers are not given. */
final class WrittenEvents implements AutoCloseable {
  private final KafkaConnection kafka;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<Event> events = new ArrayList<>();

  WrittenEvents(KafkaConnection kafka) {
    this.kafka = kafka;
    consumer = kafka.newConsumer(Map.of(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted"));
    consumer.assign(
        consumer.partitionsFor(kafka.topics().events(), DEADLINE).stream()
            .map(each -> new TopicPartition(each.topic(), each.partition()))
            .toList());
  }

  /** Reads up to where the broker says that the topic ends now. */
  List<Event> all() {
    for (var end : consumer.endOffsets(consumer.assignment(), DEADLINE).entrySet()) {
      while (consumer.position(end.getKey(), DEADLINE) < end.getValue()) {
        consumer
            .poll(Duration.ofMillis(50))
            .forEach(read -> events.add(kafka.decodeEvent(read.value())));
      }
    }
    return List.copyOf(events);
  }

  @Override
  public void close() {
    consumer.close();
  }
}
