package io.nearmiss.job.source;

import io.nearmiss.job.kafka.KafkaConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Asks the broker where the pose topics end, without ever waiting for it. */
final class EndOffsets implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 5_000;

  /** A partition that was added is then known well within the least patience. */
  private static final int REQUESTS_PER_DISCOVERY = 4;

  /**
   * Where the partitions end.
   *
   * @param offsets past every record, committed or not. Punctual poses may lie behind another
   *     producer's open transaction, and event time must wait for them.
   * @param stable where each one's first open transaction starts, or else its end; empty unless
   *     asked for
   */
  record Ends(Map<TopicPartition, Long> offsets, Map<TopicPartition, Long> stable) {}

  private final Admin admin;
  private final List<String> topics;
  private volatile Map<TopicPartition, OffsetSpec> partitions = Map.of();
  private int requests;

  EndOffsets(KafkaConnection kafka) {
    topics = kafka.topics().poses();
    admin = kafka.newAdmin();
  }

  /** Completes with every partition's end, or fails if any is not to be had. */
  CompletableFuture<Ends> request(boolean withStable) {
    boolean discover = requests++ % REQUESTS_PER_DISCOVERY == 0 || partitions.isEmpty();
    CompletionStage<Map<TopicPartition, OffsetSpec>> known =
        discover ? discover() : CompletableFuture.completedStage(partitions);
    return known
        .thenCompose(
            all ->
                ends(all, IsolationLevel.READ_UNCOMMITTED)
                    .thenCombine(
                        ends(withStable ? all : Map.of(), IsolationLevel.READ_COMMITTED),
                        Ends::new))
        .toCompletableFuture();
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

  private CompletionStage<Map<TopicPartition, Long>> ends(
      Map<TopicPartition, OffsetSpec> wanted, IsolationLevel isolation) {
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
