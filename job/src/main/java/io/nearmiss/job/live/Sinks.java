package io.nearmiss.job.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.job.live.TopicRecords.Bytes;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.nio.ByteBuffer;
import java.time.Duration;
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
  /** The most that brokers allow by default. An outage that outlasts it can lose events. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

  // With these, a rejection fits Kafka's default of 1 MB even as JSON. One that did not would fail
  // the job on every restart.
  private static final int MOST_KEY_BYTES = 4096;
  private static final int MOST_VALUE_BYTES = PoseParser.MAX_RECORD_BYTES;
  private static final int MOST_CHARACTERS = 1000;

  private final LiveSettings settings;
  private final KafkaConnection kafka;

  Sinks(LiveSettings settings) {
    this.settings = settings;
    this.kafka = settings.kafka();
  }

  KafkaSink<Event> events() {
    String topic = kafka.topics().events();
    KafkaSinkBuilder<Event> sink =
        sink(topic, Sinks::pairOf, values(topic, Event.class, Event.getClassSchema()));
    if (settings.exactlyOnce()) {
      sink.setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
          .setTransactionalIdPrefix(topic)
          .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING);
    }
    return sink.build();
  }

  KafkaSink<Status> statuses() {
    String topic = kafka.topics().status();
    return sink(topic, Sinks::bodyOf, values(topic, Status.class, Status.getClassSchema())).build();
  }

  KafkaSink<Rejection> rejections() {
    String topic = kafka.topics().rejected();
    Bytes<Rejection> whole = values(topic, Rejection.class, Rejection.getClassSchema());
    return this.<Rejection>sink(topic, Sinks::keyOf, rejection -> whole.of(clipped(rejection)))
        .build();
  }

  static Rejection clipped(Rejection whole) {
    ByteBuffer value = whole.getValue();
    return new Rejection(
        whole.getReason(),
        clipped(whole.getDetail()),
        whole.getSource(),
        whole.getPartition(),
        whole.getPosition(),
        whole.getBody() == null ? null : clipped(whole.getBody()),
        whole.getTime(),
        clipped(whole.getKey(), MOST_KEY_BYTES),
        clipped(value, MOST_VALUE_BYTES),
        value != null && value.remaining() > MOST_VALUE_BYTES);
  }

  private static String clipped(String text) {
    return text.length() <= MOST_CHARACTERS ? text : text.substring(0, MOST_CHARACTERS) + "...";
  }

  private static @Nullable ByteBuffer clipped(@Nullable ByteBuffer bytes, int most) {
    return bytes == null ? null : bytes.slice(bytes.position(), Math.min(bytes.remaining(), most));
  }

  private static byte[] pairOf(Event event) {
    return JsonNodeFactory.instance
        .arrayNode()
        .add(event.getA())
        .add(event.getB())
        .toString()
        .getBytes(UTF_8);
  }

  private static byte @Nullable [] bodyOf(Status status) {
    return status.getBody() == null ? null : status.getBody().getBytes(UTF_8);
  }

  private static byte @Nullable [] keyOf(Rejection rejection) {
    ByteBuffer key = clipped(rejection.getKey(), MOST_KEY_BYTES);
    if (key == null) {
      return null;
    }
    byte[] bytes = new byte[key.remaining()];
    key.get(bytes);
    return bytes;
  }

  private <T> KafkaSinkBuilder<T> sink(String topic, Bytes<T> keys, Bytes<T> values) {
    Properties properties = kafka.producerProperties();
    properties.putIfAbsent(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, String.valueOf(TRANSACTION_TIMEOUT.toMillis()));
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
