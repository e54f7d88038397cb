package io.nearmiss.job.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicChecks;
import io.nearmiss.job.live.TopicRecords.Bytes;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaSinkBuilder;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** The writers of the three output topics. */
final class Sinks {
  /** The most that brokers allow by default. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

  /** Any event or status fits in this, even as JSON and with the longest names. */
  private static final int LEAST_BATCH_BYTES = 8_192;

  private final LiveSettings settings;
  private final TopicChecks topics;
  private final KafkaConnection kafka;

  Sinks(LiveSettings settings) {
    this.settings = settings;
    this.kafka = settings.kafka();
    this.topics = new TopicChecks(kafka);
  }

  /** The user's {@code transaction.timeout.ms}, or ours. */
  static long transactionTimeout(KafkaConnection kafka) {
    return producerSetting(
        kafka, ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) TRANSACTION_TIMEOUT.toMillis());
  }

  KafkaSink<Event> events() {
    String topic = kafka.topics().events();
    KafkaSinkBuilder<Event> sink =
        sink(topic, Sinks::pairOf, values(topic, Event.class, Event.getClassSchema()));
    // Ours comes last, since another may put a new record in the place of the one it is given.
    String others =
        kafka.producerProperties().getProperty(ProducerConfig.INTERCEPTOR_CLASSES_CONFIG, "");
    sink.setProperty(
        ProducerConfig.INTERCEPTOR_CLASSES_CONFIG,
        (others.isBlank() ? "" : others + ",") + Deliveries.class.getName());
    if (settings.exactlyOnce()) {
      topics.requireTransactions();
      sink.setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
          .setTransactionalIdPrefix(topic)
          .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING);
    }
    return sink.build();
  }

  KafkaSink<Status> statuses() {
    String topic = kafka.topics().status();
    return sink(topic, Sinks::keyOf, values(topic, Status.class, Status.getClassSchema())).build();
  }

  KafkaSink<Rejection> rejections() {
    String topic = kafka.topics().rejected();
    RejectionClipper clipper =
        new RejectionClipper(
            values(topic, Rejection.class, Rejection.getClassSchema()), largestBatch(topic));
    return this.<Rejection>sink(topic, clipper::key, clipper::value).build();
  }

  private static byte[] pairOf(Event event) {
    return JsonNodeFactory.instance
        .arrayNode()
        .add(event.getA())
        .add(event.getB())
        .toString()
        .getBytes(UTF_8);
  }

  /** A compacted topic then keeps the last heartbeat, and the last news of each other subject. */
  private static byte[] keyOf(Status status) {
    String key =
        switch (status.getType()) {
          case HEARTBEAT, STALLED -> "";
          default -> Objects.requireNonNullElse(status.getBody(), status.getType().name());
        };
    return key.getBytes(UTF_8);
  }

  private int largestBatch(String topic) {
    int limit =
        Math.min(
            topics.largestBatch(topic),
            producerSetting(kafka, ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 1 << 20));
    if (limit < LEAST_BATCH_BYTES) {
      throw new UnusableInputException(
          "%s takes records of only %d bytes; its max.message.bytes and the producer's max.request.size must be at least %d"
              .formatted(topic, limit, LEAST_BATCH_BYTES));
    }
    return limit;
  }

  private static int producerSetting(KafkaConnection kafka, String name, int otherwise) {
    String given = kafka.producerProperties().getProperty(name);
    try {
      return given == null ? otherwise : Integer.parseInt(given.strip());
    } catch (NumberFormatException e) {
      throw new UnusableInputException(
          "--kafka-config: " + name + " must be a whole number, not " + given, e);
    }
  }

  private <T> KafkaSinkBuilder<T> sink(String topic, Bytes<T> keys, Bytes<T> values) {
    Properties properties = kafka.producerProperties();
    properties.put(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, String.valueOf(transactionTimeout(kafka)));
    int batch =
        Math.min(producerSetting(kafka, ProducerConfig.BATCH_SIZE_CONFIG, 0), largestBatch(topic));
    properties.put(ProducerConfig.BATCH_SIZE_CONFIG, String.valueOf(batch));
    // The sink sets these itself, and warns of any that it is given.
    properties.remove(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG);
    properties.remove(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG);
    properties.putIfAbsent("register.producer.metrics", "false");
    return KafkaSink.<T>builder()
        .setKafkaProducerConfig(properties)
        .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
        .setRecordSerializer(new TopicRecords<>(topic, keys, values));
  }

  private <T extends SpecificRecord> Bytes<T> values(String topic, Class<T> type, Schema schema) {
    if (settings.eventFormat() == LiveSettings.EventFormat.JSON) {
      return value -> RecordJson.write(value).getBytes(UTF_8);
    }
    return new AvroValues<>(kafka.framing(topic, schema), type);
  }

  /** The framing is fixed before the job starts, so writing never waits on a registry. */
  private static final class AvroValues<T extends SpecificRecord> implements Bytes<T> {
    private static final long serialVersionUID = 1;

    private final Framing framing;
    private final Class<T> type;
    private transient @Nullable Function<T, byte[]> encoder;

    AvroValues(Framing framing, Class<T> type) {
      this.framing = framing;
      this.type = type;
    }

    @Override
    public byte[] of(T value) {
      if (encoder == null) {
        WireFormat.trustClasses();
        encoder = framing.encoder(type);
      }
      return encoder.apply(value);
    }
  }
}
