package io.nearmiss.app.history;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what a topic holds now, and returns. */
public final class TopicHistory {
  private static final Logger LOG = LoggerFactory.getLogger(TopicHistory.class);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private TopicHistory() {}

  /**
   * Hands over every record.
   *
   * @return the Kafka timestamp before which retention has taken records, if it has taken any
   * @throws UnusableInputException if there is no such topic
   * @throws TimeoutException if the broker stops answering
   */
  public static OptionalLong read(
      KafkaConnection kafka, String topic, Consumer<ConsumerRecord<byte[], byte[]>> take) {
    try (KafkaConsumer<byte[], byte[]> consumer = kafka.newConsumer()) {
      List<TopicPartition> partitions =
          TopicReader.partitionsOf(consumer, List.of(topic), PATIENCE);
      if (partitions.isEmpty()) {
        throw new UnusableInputException(
            "%s has no topic %s; check --kafka and --topic-prefix"
                .formatted(kafka.bootstrap(), topic));
      }
      Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(partitions, PATIENCE);
      Map<TopicPartition, Long> keptFrom = new HashMap<>();
      read(
          consumer,
          beginnings,
          consumer.endOffsets(partitions, PATIENCE),
          record -> {
            keptFrom.putIfAbsent(new TopicPartition(topic, record.partition()), record.timestamp());
            take.accept(record);
          });
      return beginnings.entrySet().stream()
          .filter(beginning -> beginning.getValue() > 0)
          .mapToLong(cut -> keptFrom.getOrDefault(cut.getKey(), System.currentTimeMillis()))
          .max();
    }
  }

  /** For a search, which passes over what it cannot decode. It gives each record's timestamp. */
  static <T> Consumer<ConsumerRecord<byte[], byte[]>> decodable(
      Function<byte[], T> decode, ObjLongConsumer<T> take) {
    return record -> {
      try {
        take.accept(decode.apply(record.value()), record.timestamp());
      } catch (UnusableInputException e) {
        LOG.debug("Passed over offset {} of {}", record.offset(), record.topic(), e);
      }
    };
  }

  /** Hands over the records between two Kafka timestamps. A missing topic has none. */
  static void readBetween(
      KafkaConsumer<byte[], byte[]> consumer,
      String topic,
      long from,
      long to,
      Consumer<ConsumerRecord<byte[], byte[]>> take) {
    List<TopicPartition> partitions = TopicReader.partitionsOf(consumer, List.of(topic), PATIENCE);
    read(
        consumer, offsetsAt(consumer, partitions, from), offsetsAt(consumer, partitions, to), take);
  }

  private static Map<TopicPartition, Long> offsetsAt(
      KafkaConsumer<?, ?> consumer, List<TopicPartition> partitions, long timestamp) {
    Map<TopicPartition, Long> offsets = new HashMap<>(consumer.endOffsets(partitions, PATIENCE));
    Map<TopicPartition, Long> times = new HashMap<>();
    partitions.forEach(partition -> times.put(partition, Math.max(0, timestamp)));
    consumer
        .offsetsForTimes(times, PATIENCE)
        .forEach(
            (partition, found) -> {
              if (found != null) {
                offsets.put(partition, found.offset());
              }
            });
    return offsets;
  }

  private static void read(
      KafkaConsumer<byte[], byte[]> consumer,
      Map<TopicPartition, Long> from,
      Map<TopicPartition, Long> to,
      Consumer<ConsumerRecord<byte[], byte[]>> take) {
    consumer.assign(from.keySet());
    from.forEach(consumer::seek);
    while (to.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey(), PATIENCE) < end.getValue())) {
      ConsumerRecords<byte[], byte[]> batch = consumer.poll(POLL);
      batch.forEach(take);
      if (batch.isEmpty()) {
        // Polling cannot tell a slow broker from one that has gone. This throws for the second.
        var unused = consumer.endOffsets(to.keySet(), PATIENCE);
      }
    }
  }
}
