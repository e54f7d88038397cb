package io.nearmiss.job.kafka;

import io.nearmiss.core.text.UnusableInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.security.JaasContext;

/** First contact with a broker, with failures put in words that say what to do. */
final class BrokerSetup {
  private static final Duration FIRST_ANSWER = Duration.ofSeconds(8);
  private static final Duration TOPIC_CREATION = Duration.ofSeconds(30);
  private static final int POSE_PARTITIONS = 8;
  private static final int EVENT_PARTITIONS = 4;

  private BrokerSetup() {}

  static String clusterId(KafkaConnection kafka) {
    return withAdmin(kafka, admin -> await(admin.describeCluster().clusterId(), FIRST_ANSWER));
  }

  static Map<String, String> inputIds(KafkaConnection kafka) {
    return withAdmin(
        kafka,
        admin -> {
          Map<String, String> ids = new HashMap<>();
          ids.put("the Kafka cluster", await(admin.describeCluster().clusterId(), FIRST_ANSWER));
          await(admin.describeTopics(kafka.topics().poses()).allTopicNames(), FIRST_ANSWER)
              .forEach(
                  (name, topic) -> {
                    // Brokers before 2.8 give topics no id.
                    if (!Uuid.ZERO_UUID.equals(topic.topicId())) {
                      ids.put("the topic " + name, topic.topicId().toString());
                    }
                  });
          return ids;
        });
  }

  static void createTopics(KafkaConnection kafka, Predicate<String> needed) {
    withAdmin(
        kafka,
        admin -> {
          Set<String> existing = await(admin.listTopics().names(), TOPIC_CREATION);
          List<NewTopic> missing = wanted(kafka.topics());
          missing.removeIf(topic -> existing.contains(topic.name()) || !needed.test(topic.name()));
          admin.createTopics(missing).values().forEach(BrokerSetup::awaitCreation);
          return awaitLeaders(admin, missing.stream().map(NewTopic::name).toList());
        });
  }

  private static List<NewTopic> wanted(Topics topics) {
    List<NewTopic> wanted = new ArrayList<>();
    for (String name : topics.poses()) {
      // The broker's clock is the one that no robot can get wrong.
      wanted.add(
          topic(name, POSE_PARTITIONS)
              .configs(Map.of(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime")));
    }
    wanted.add(topic(topics.events(), EVENT_PARTITIONS));
    wanted.add(topic(topics.status(), 1));
    wanted.add(topic(topics.rejected(), 1));
    return wanted;
  }

  private static NewTopic topic(String name, int partitions) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty());
  }

  private static void awaitCreation(String topic, KafkaFuture<Void> creation) {
    try {
      await(creation, TOPIC_CREATION);
    } catch (TopicExistsException e) {
      // Another command, started at the same moment, was quicker.
    } catch (KafkaException e) {
      throw new UnusableInputException(
          "the topic %s is missing and could not be created (%s); ask Kafka's administrator for it"
              .formatted(topic, e.getMessage()),
          e);
    }
  }

  /** Brokers learn of a new topic a moment after its creation is acknowledged. */
  private static Object awaitLeaders(Admin admin, List<String> topics) {
    long deadline = System.nanoTime() + TOPIC_CREATION.toNanos();
    while (true) {
      try {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        await(admin.describeTopics(topics).allTopicNames(), TOPIC_CREATION)
            .forEach(
                (name, topic) ->
                    topic
                        .partitions()
                        .forEach(
                            each ->
                                ends.put(
                                    new TopicPartition(name, each.partition()),
                                    OffsetSpec.latest())));
        return await(admin.listOffsets(ends).all(), TOPIC_CREATION);
      } catch (UnknownTopicOrPartitionException e) {
        if (System.nanoTime() > deadline) {
          throw e;
        }
        try {
          Thread.sleep(50);
        } catch (InterruptedException interrupted) {
          throw new InterruptException(interrupted);
        }
      }
    }
  }

  static <T> T withAdmin(KafkaConnection kafka, Function<Admin, T> work) {
    Admin admin;
    try {
      admin = kafka.newAdmin();
    } catch (KafkaException e) {
      // The causes are dropped: a JAAS parser's may quote a password.
      throw new UnusableInputException(settingsAdvice(kafka, e));
    }
    try {
      return work.apply(admin);
    } catch (InterruptException e) {
      throw e;
    } catch (KafkaException e) {
      throw new UnusableInputException(advice(kafka, e), e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private static String settingsAdvice(KafkaConnection kafka, KafkaException failure) {
    Throwable cause = failure;
    while (!isAboutJaas(cause) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (isAboutJaas(cause)) {
      return "--kafka-config: sasl.jaas.config is missing or malformed; it looks like"
          + " org.apache.kafka.common.security.plain.PlainLoginModule required"
          + " username=\"USER\" password=\"PASSWORD\";";
    }
    if (String.valueOf(cause.getMessage()).contains("bootstrap")) {
      return "--kafka: '%s' is not a HOST:PORT whose host can be found"
          .formatted(kafka.bootstrap());
    }
    return "--kafka-config cannot be used: %s (%s)"
        .formatted(cause.getMessage(), cause.getClass().getSimpleName());
  }

  private static boolean isAboutJaas(Throwable failure) {
    return List.of(failure.getStackTrace()).stream()
        .anyMatch(frame -> frame.getClassName().equals(JaasContext.class.getName()));
  }

  private static String advice(KafkaConnection kafka, KafkaException failure) {
    String broker = "Kafka at " + kafka.bootstrap();
    if (failure instanceof SslAuthenticationException) {
      return "the TLS handshake with %s failed; check ssl.truststore.location and the host's name in --kafka-config"
          .formatted(broker);
    }
    if (failure instanceof AuthenticationException || failure instanceof AuthorizationException) {
      return "%s does not let us in (%s); check the sasl settings in --kafka-config"
          .formatted(broker, failure.getMessage());
    }
    if (failure instanceof RetriableException) {
      return broker
          + " does not answer. Start one with 'nearmiss broker', or correct --kafka. If it is"
          + " running, check that the address it advertises can be reached from here, and whether"
          + " it needs TLS or SASL settings in --kafka-config";
    }
    return broker + " refused: " + failure.getMessage();
  }

  static <T> T await(KafkaFuture<T> answer, Duration limit) {
    try {
      return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
    } catch (TimeoutException e) {
      throw new org.apache.kafka.common.errors.TimeoutException("no answer in time", e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
