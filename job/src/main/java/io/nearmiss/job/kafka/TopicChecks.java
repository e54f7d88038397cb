package io.nearmiss.job.kafka;

import io.nearmiss.core.text.UnusableInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * What the monitor asks about its topics before it starts, so that it fails early or not at all.
 */
public final class TopicChecks {
  /** For a topic whose settings we may not read: Kafka's default size of a producer's batch. */
  private static final int SAFE_BYTES = 16_384;

  private static final Duration ANSWER = Duration.ofSeconds(15);

  private final KafkaConnection kafka;
  private final Map<String, Config> configs = new HashMap<>();

  /** Reads the settings of all the topics, which must exist. */
  public TopicChecks(KafkaConnection kafka) {
    this.kafka = kafka;
    Topics topics = kafka.topics();
    List<ConfigResource> all =
        Stream.concat(
                topics.poses().stream(),
                Stream.of(topics.events(), topics.status(), topics.rejected()))
            .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
            .toList();
    BrokerSetup.withAdmin(
        kafka,
        admin -> {
          admin.describeConfigs(all).values().forEach(this::remember);
          return configs;
        });
  }

  /** The most bytes that the topic takes in one batch. */
  public int largestBatch(String topic) {
    return setting(topic, TopicConfig.MAX_MESSAGE_BYTES_CONFIG)
        .map(Integer::valueOf)
        .orElse(SAFE_BYTES);
  }

  /** Settings under which a collision can go unreported with no other sign. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (String topic : kafka.topics().poses()) {
      if (isCompacted(topic)) {
        warnings.add(
            topic
                + " is compacted, so after an outage only each body's last pose may be left; set its cleanup.policy to delete");
      }
    }
    if (isCompacted(kafka.topics().events())) {
      warnings.add(
          kafka.topics().events()
              + " is compacted, so a pair's later events replace its collisions; set its cleanup.policy to delete");
    }
    return warnings;
  }

  /**
   * Asks what the connector asks at each start, to find the transactions that a crash left open.
   */
  public void requireTransactions() {
    String topic = kafka.topics().events();
    BrokerSetup.withAdmin(
        kafka,
        admin -> {
          try {
            return BrokerSetup.await(
                admin.describeProducers(List.of(new TopicPartition(topic, 0))).all(), ANSWER);
          } catch (AuthorizationException e) {
            throw new UnusableInputException(
                "--exactly-once needs the right to read " + topic + ", as well as to write it", e);
          } catch (UnsupportedVersionException e) {
            throw new UnusableInputException("--exactly-once needs Kafka 3.0 or later", e);
          }
        });
  }

  private void remember(ConfigResource topic, KafkaFuture<Config> answer) {
    try {
      configs.put(topic.name(), BrokerSetup.await(answer, ANSWER));
    } catch (AuthorizationException e) {
      // The monitor can do without the right to describe a topic's settings.
    }
  }

  private boolean isCompacted(String topic) {
    return setting(topic, TopicConfig.CLEANUP_POLICY_CONFIG)
        .orElse("")
        .contains(TopicConfig.CLEANUP_POLICY_COMPACT);
  }

  private Optional<String> setting(String topic, String name) {
    return Optional.ofNullable(configs.get(topic))
        .map(config -> config.get(name))
        .map(ConfigEntry::value);
  }
}
