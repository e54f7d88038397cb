package io.nearmiss.job.source;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseDecoder;
import java.io.IOException;
import java.time.Duration;
import java.util.Properties;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.types.Either;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Admitted poses and unusable records from the pose topics, with the readers' reports among them.
 * It emits its own watermarks. Its saved state is the Kafka connector's.
 */
final class PoseSource
    implements Source<Either<Reading, ReaderReport>, KafkaPartitionSplit, KafkaSourceEnumState> {
  private static final long serialVersionUID = 1;

  private final KafkaConnection kafka;
  private final SerializableSupplier<PoseDecoder> decoders;
  private final Duration lateness;
  private final Properties properties;
  private final KafkaSource<byte[]> connector;

  /** {@code start} applies only where there is no saved state. */
  PoseSource(
      KafkaConnection kafka,
      SerializableSupplier<PoseDecoder> decoders,
      Duration lateness,
      OffsetsInitializer start) {
    this.kafka = kafka;
    this.decoders = decoders;
    this.lateness = lateness;
    this.properties = properties(kafka);
    this.connector =
        KafkaSource.<byte[]>builder()
            .setProperties(properties)
            .setTopics(kafka.topics().poses())
            .setStartingOffsets(start)
            .setDeserializer(
                KafkaRecordDeserializationSchema.valueOnly(ByteArrayDeserializer.class))
            .build();
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Either<Reading, ReaderReport>, KafkaPartitionSplit> createReader(
      SourceReaderContext context) {
    return new PoseReader(
        properties,
        context,
        decoders.get(),
        lateness.toMillis(),
        PoseInput.patience(lateness).toMillis());
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context) {
    return new WatermarkEnumerator(
        connector.createEnumerator(context),
        context,
        kafka,
        PoseInput.patience(lateness).toMillis());
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState saved)
      throws IOException {
    return new WatermarkEnumerator(
        connector.restoreEnumerator(context, saved),
        context,
        kafka,
        PoseInput.patience(lateness).toMillis());
  }

  @Override
  public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
    return connector.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
    return connector.getEnumeratorCheckpointSerializer();
  }

  private static Properties properties(KafkaConnection kafka) {
    Properties properties = kafka.consumerProperties();
    // The group is only for those who watch lag: the offsets that count are in the checkpoints.
    String group = kafka.topics().prefix() + "monitor";
    properties.putIfAbsent(ConsumerConfig.GROUP_ID_CONFIG, group);
    properties.putIfAbsent(KafkaSourceOptions.CLIENT_ID_PREFIX.key(), group);
    properties.putIfAbsent(KafkaSourceOptions.PARTITION_DISCOVERY_INTERVAL_MS.key(), "5000");
    properties.putIfAbsent(KafkaSourceOptions.REGISTER_KAFKA_CONSUMER_METRICS.key(), "false");
    return properties;
  }
}
