package io.nearmiss.job.source;

import io.nearmiss.job.kafka.KafkaConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Asks the broker where the pose topics end, without ever waiting for it. */
final class EndOffsets implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 5_000;

  /** A partition that was added is then known well within the least patience. */
  private static final int REQUESTS_PER_DISCOVERY = 4;

  private final Admin admin;
  private final List<String> topics;
  private final IsolationLevel isolation;
  private volatile Map<TopicPartition, OffsetSpec> partitions = Map.of();
  private int requests;

  EndOffsets(KafkaConnection kafka) {
    topics = kafka.topics().poses();
    isolation =
        IsolationLevel.valueOf(
            kafka
                .consumerProperties()
                .getProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG)
                .strip()
                .toUpperCase(Locale.ROOT));
    admin = kafka.newAdmin();
  }

  /** Completes with every partition's end, or fails if any is not to be had. */
  CompletableFuture<Map<TopicPartition, Long>> request() {
    boolean discover = requests++ % REQUESTS_PER_DISCOVERY == 0 || partitions.isEmpty();
    CompletionStage<Map<TopicPartition, OffsetSpec>> known =
        discover ? discover() : CompletableFuture.completedStage(partitions);
    return known.thenCompose(this::ends).toCompletableFuture();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private CompletionStage<Map<TopicPartition, OffsetSpec>> discover() {
    return admin
        .describeTopics(topics, new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS))
        .allTopicNames()
        .toCompletionStage()
        .thenApply(this::remember);
  }

  private Map<TopicPartition, OffsetSpec> remember(Map<String, TopicDescription> described) {
    Map<TopicPartition, OffsetSpec> found = new HashMap<>();
    described.forEach(
        (name, topic) ->
            topic
                .partitions()
                .forEach(
                    each ->
                        found.put(
                            new TopicPartition(name, each.partition()), OffsetSpec.latest())));
    partitions = found;
    return found;
  }

  private CompletionStage<Map<TopicPartition, Long>> ends(Map<TopicPartition, OffsetSpec> wanted) {
    return admin
        .listOffsets(wanted, new ListOffsetsOptions(isolation).timeoutMs(TIMEOUT_MILLIS))
        .all()
        .toCompletionStage()
        .thenApply(
            listed -> {
              Map<TopicPartition, Long> ends = new HashMap<>();
              listed.forEach((partition, end) -> ends.put(partition, end.offset()));
              return ends;
            });
  }
}
