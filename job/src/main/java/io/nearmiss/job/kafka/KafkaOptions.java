package io.nearmiss.job.kafka;

import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.avro.ForeignPoses;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that talks to Kafka. */
public final class KafkaOptions {
  private static final String DEFAULT_BOOTSTRAP = "localhost:9092";
  private static final int MAX_FILE_BYTES = 1 << 20;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description =
          "The Kafka brokers, separated by commas. Default: bootstrap.servers in --kafka-config,"
              + " else "
              + DEFAULT_BOOTSTRAP
              + ".")
  private @Nullable String bootstrap;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "Kafka client properties: TLS, SASL, and the schema registry's password.")
  private @Nullable Path configFile;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description = "A Confluent-compatible schema registry. Avro is then written in its framing.")
  private @Nullable String registryUrl;

  @Option(
      names = "--topic-prefix",
      paramLabel = "TEXT",
      description = "What the topics' names start with. Default: " + Topics.DEFAULT_PREFIX)
  private String prefix = Topics.DEFAULT_PREFIX;

  @Option(
      names = "--pose-topic",
      paramLabel = "TOPIC",
      split = ",",
      description = "The pose topics, in full. Default: the prefix, then 'poses'.")
  private List<String> poseTopics = new ArrayList<>();

  @Option(
      names = "--pose-schema",
      paramLabel = "FILE.avsc",
      description =
          "Another Avro schema that producers write poses with, in single-object encoding."
              + " May be repeated.")
  private List<Path> poseSchemaFiles = new ArrayList<>();

  /** Whether the user named a broker, or a file that may name one. */
  public boolean isGiven() {
    return bootstrap != null || configFile != null;
  }

  /** Whether a password stands on the command line, where others can read it. */
  public boolean exposesSecret() {
    return registryUrl != null && registryUrl.contains("@");
  }

  /**
   * Checks that the broker, and any registry, answer.
   *
   * @throws UnusableInputException within 15 s, with advice, if they do not
   */
  public KafkaConnection connect() {
    KafkaConnection connection = connection();
    connection.check();
    return connection;
  }

  /** As {@link #connect}, to a broker that the command itself has started. */
  public KafkaConnection connectTo(String ownBroker) {
    bootstrap = ownBroker;
    return connect();
  }

  /** Reads the options' files, and talks to nobody yet. */
  public KafkaConnection connection() {
    Map<String, String> properties = configFile == null ? new HashMap<>() : properties(configFile);
    if (bootstrap != null) {
      properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrap);
    }
    properties.putIfAbsent(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, DEFAULT_BOOTSTRAP);
    SchemaRegistry registry = SchemaRegistry.of(registryUrl, properties);
    properties.keySet().removeIf(RegistryClient::isOwnProperty);
    List<Schema> poseSchemas = poseSchemaFiles.stream().map(KafkaOptions::poseSchema).toList();
    return new KafkaConnection(properties, new Topics(prefix, poseTopics), registry, poseSchemas);
  }

  private static Map<String, String> properties(Path file) {
    Properties read = new Properties();
    try {
      read.load(new StringReader(text(file, "--kafka-config")));
    } catch (IOException | IllegalArgumentException e) {
      throw new UnusableInputException(
          "--kafka-config: " + file + " is not a properties file; write each backslash twice", e);
    }
    Map<String, String> properties = new HashMap<>();
    read.stringPropertyNames().forEach(name -> properties.put(name, read.getProperty(name)));
    return properties;
  }

  private static Schema poseSchema(Path file) {
    try {
      Schema schema = new Schema.Parser().parse(text(file, "--pose-schema"));
      new ForeignPoses(schema); // Refuses a schema that gives no pose.
      return schema;
    } catch (AvroRuntimeException e) {
      throw new UnusableInputException("--pose-schema: " + file + ": " + e.getMessage(), e);
    }
  }

  /** Reads UTF-8, or UTF-16 with a byte order mark, as Windows editors save it. */
  private static String text(Path file, String option) {
    byte[] bytes;
    try (var in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_FILE_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new UnusableInputException(option + ": there is no file " + file, e);
    } catch (IOException e) {
      throw new UnusableInputException(option + ": cannot read " + file + ": " + e.getMessage(), e);
    }
    if (bytes.length > MAX_FILE_BYTES) {
      throw new UnusableInputException(option + ": " + file + " is larger than 1 MiB");
    }
    return SavedText.decode(bytes);
  }
}
