package io.nearmiss.job.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one monitor's topics. It holds passwords but no sockets, so there is nothing to
 * close, and it is safe to share between threads.
 */
public final class KafkaConnection implements Serializable {
  private static final long serialVersionUID = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HashMap<String, String> userProperties;
  private final Topics topics;
  private final @Nullable SchemaRegistry registry;
  private final String[] poseSchemas;

  KafkaConnection(
      Map<String, String> userProperties,
      Topics topics,
      @Nullable SchemaRegistry registry,
      List<Schema> poseSchemas) {
    this.userProperties = new HashMap<>(userProperties);
    this.topics = topics;
    this.registry = registry;
    this.poseSchemas = poseSchemas.stream().map(Schema::toString).toArray(String[]::new);
  }

  /** A plain connection to the default topics, not yet checked. */
  public static KafkaConnection to(String bootstrap) {
    return new KafkaConnection(
        Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrap),
        new Topics(Topics.DEFAULT_PREFIX, List.of()),
        null,
        List.of());
  }

  public String bootstrap() {
    return userProperties.getOrDefault(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "");
  }

  public Topics topics() {
    return topics;
  }

  /** Asks the broker which cluster it belongs to. */
  public String clusterId() {
    return BrokerSetup.clusterId(this);
  }

  /** Kafka's ids for the cluster and for each pose topic, by what a message would call them. */
  public Map<String, String> inputIds() {
    return BrokerSetup.inputIds(this);
  }

  /** Creates those of the topics that are missing, and waits until they can be used. */
  public void createTopics() {
    BrokerSetup.createTopics(this, topic -> true);
  }

  /** The same for some of the topics, since a client may have no right to the others. */
  public void createTopics(List<String> only) {
    BrokerSetup.createTopics(this, only::contains);
  }

  public Admin newAdmin() {
    return Admin.create(properties(Map.of()));
  }

  /** A consumer in no group, which reads only what is committed and creates no topic. */
  public KafkaConsumer<byte[], byte[]> newConsumer() {
    return newConsumer(Map.of());
  }

  public KafkaConsumer<byte[], byte[]> newConsumer(Map<String, ?> overrides) {
    Properties properties = consumerProperties();
    properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
    properties.putAll(overrides);
    return new KafkaConsumer<>(properties);
  }

  public KafkaProducer<byte[], byte[]> newProducer() {
    return new KafkaProducer<>(producerProperties());
  }

  /** A writer to the first pose topic, which must exist. */
  public PosePublisher posePublisher() {
    return new PosePublisher(this);
  }

  public Properties consumerProperties() {
    Properties properties =
        properties(
            Map.of(
                ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "2000",
                // A partition that resumes is not fetched until the request under way returns.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "50",
                ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1"));
    properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    properties.put(
        ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());
    properties.put(
        ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());
    return properties;
  }

  public Properties producerProperties() {
    Properties properties =
        properties(
            Map.of(
                ProducerConfig.LINGER_MS_CONFIG, "8", ProducerConfig.BATCH_SIZE_CONFIG, "131072"));
    properties.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName());
    properties.put(
        ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName());
    return properties;
  }

  /** The bytes that start every Avro value of a schema on a topic. It may ask the registry. */
  public Framing framing(String topic, Schema schema) {
    return registry == null
        ? Framing.singleObject(schema)
        : Framing.confluent(registry.register(topic + "-value", schema));
  }

  /**
   * Reads an event in any framing.
   *
   * @throws UnusableInputException if the value is no event, or its schema is not to be had
   */
  public Event decodeEvent(byte @Nullable [] value) {
    return decode(value, topics.events(), WireFormat.EVENTS, RecordJson::readEvent);
  }

  /** As {@link #decodeEvent}. */
  public Status decodeStatus(byte @Nullable [] value) {
    return decode(value, topics.status(), WireFormat.STATUS, RecordJson::readStatus);
  }

  /** As {@link #decodeEvent}. */
  public Rejection decodeRejection(byte @Nullable [] value) {
    return decode(value, topics.rejected(), WireFormat.REJECTIONS, RecordJson::readRejection);
  }

  void check() {
    clusterId();
    if (registry != null) {
      registry.check();
    }
  }

  @Nullable SchemaRegistry registry() {
    return registry;
  }

  List<Schema> poseSchemas() {
    return List.of(poseSchemas).stream().map(json -> new Schema.Parser().parse(json)).toList();
  }

  private Properties properties(Map<String, String> defaults) {
    Properties properties = new Properties();
    properties.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
    properties.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
    properties.putAll(defaults);
    properties.putAll(userProperties);
    return properties;
  }

  private <T extends SpecificRecord> T decode(
      byte @Nullable [] value, String topic, WireFormat<T> format, Function<JsonNode, T> fromJson) {
    String expected = "not a nearmiss " + format.schema().getName() + ": ";
    if (value == null) {
      throw new UnusableInputException(expected + "the record has no value");
    }
    try {
      if (Framing.isSingleObject(value)) {
        return format.decode(value);
      }
      if (!Framing.isConfluent(value)) {
        return fromJson.apply(JSON.readTree(value));
      }
      if (registry == null) {
        throw new UnusableInputException(
            "the record is in Confluent framing; give --schema-registry");
      }
      int id = Framing.schemaId(value);
      SchemaRegistry.Answer answer = registry.schema(id, topic);
      if (!(answer instanceof SchemaRegistry.Avro writer)) {
        String why = answer instanceof SchemaRegistry.None none ? none.why() : "is not Avro";
        throw new UnusableInputException(expected + "its schema " + id + " " + why);
      }
      int start = Framing.CONFLUENT_LENGTH;
      return new SpecificDatumReader<T>(writer.schema(), format.schema())
          .read(null, DecoderFactory.get().binaryDecoder(value, start, value.length - start, null));
    } catch (IOException | AvroRuntimeException | IndexOutOfBoundsException e) {
      throw new UnusableInputException(expected + Framing.firstLine(e), e);
    }
  }
}
