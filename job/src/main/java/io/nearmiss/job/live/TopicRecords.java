package io.nearmiss.job.live;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Makes one topic's records. Their Kafka timestamp is the wall clock's: retention goes by it, and
 * would delete the events of an old recording at once.
 */
final class TopicRecords<T>
    implements KafkaRecordSerializationSchema<T>, KafkaDatasetFacetProvider {
  private static final long serialVersionUID = 1;

  /** A record's key or value. Neither is ever missing, which a compacted topic would punish. */
  interface Bytes<T> extends Serializable {
    byte[] of(T element);
  }

  private final String topic;
  private final Bytes<T> key;
  private final Bytes<T> value;

  TopicRecords(String topic, Bytes<T> key, Bytes<T> value) {
    this.topic = topic;
    this.key = key;
    this.value = value;
  }

  @Override
  public ProducerRecord<byte[], byte[]> serialize(
      T element, KafkaSinkContext context, Long timestamp) {
    return new ProducerRecord<>(topic, key.of(element), value.of(element));
  }

  /** The sink asks for the topic's name, to find the transactions that a crash left open. */
  @Override
  public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
    return Optional.of(
        new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(List.of(topic))));
  }
}
