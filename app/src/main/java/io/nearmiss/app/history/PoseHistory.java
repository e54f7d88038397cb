package io.nearmiss.app.history;

import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseDecoder;
import io.nearmiss.job.kafka.TopicReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds in Kafka the poses from which the monitor worked an incident out. Thread-safe. */
public final class PoseHistory {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** A hold may last a day, but reading a day's poses would take too long. */
  private static final long LONGEST_CONTEXT = 120_000_000;

  /** Allows for the clocks of producers, brokers and the monitor to differ. */
  private static final long SLACK_MILLIS = 60_000;

  /** A search looks at a few records in many places, so it fetches little at a time. */
  private static final Map<String, Integer> SMALL_FETCHES =
      Map.of(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 128 << 10);

  private record Place(String topic, @Nullable Integer partition, long offset) {}

  private final KafkaConnection kafka;
  private final Scene scene;
  private final Supplier<PoseDecoder> decoders;

  public PoseHistory(KafkaConnection kafka, Scene scene, Supplier<PoseDecoder> decoders) {
    this.kafka = kafka;
    this.scene = scene;
    this.decoders = decoders;
  }

  /**
   * The pair's poses that bear on the time between two moments, in time order, less those that the
   * monitor rejected.
   *
   * @param likely the partitions to search; if empty, all of them
   * @throws TimeoutException if Kafka takes too long
   */
  public List<ReceivedPose> of(
      StoredIncident stored, long from, long to, Set<TopicPartition> likely) {
    Set<String> bodies = Set.copyOf(List.of(stored.incident().a(), stored.incident().b()));
    long context = Math.min(PairTracer.context(scene), LONGEST_CONTEXT);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    PoseDecoder decoder = decoders.get();
    try (KafkaConsumer<byte[], byte[]> consumer = kafka.newConsumer(SMALL_FETCHES)) {
      List<PoseSearch.Found> found = new ArrayList<>();
      for (TopicPartition partition :
          likely.isEmpty()
              ? TopicReader.partitionsOf(consumer, kafka.topics().poses(), PATIENCE)
              : likely) {
        PoseSearch search = new PoseSearch(consumer, decoder, partition, deadline);
        found.addAll(search.find(bodies, from - context, to + context, stored.stamped()));
      }
      return accepted(found, stored.stamped(), consumer);
    }
  }

  /** A rejection is written after its pose arrives, and at about the time of the pose's events. */
  private List<ReceivedPose> accepted(
      List<PoseSearch.Found> found, long eventStamped, KafkaConsumer<byte[], byte[]> consumer) {
    if (found.isEmpty()) {
      return List.of();
    }
    Map<Place, ReceivedPose> poses = new LinkedHashMap<>();
    for (PoseSearch.Found each : found) {
      RecordSource source = each.pose().source();
      poses.put(new Place(source.name(), source.partition(), source.position()), each.pose());
    }
    LongSummaryStatistics stamps =
        found.stream().mapToLong(PoseSearch.Found::stamped).summaryStatistics();
    TopicHistory.readBetween(
        consumer,
        kafka.topics().rejected(),
        stamps.getMin() - SLACK_MILLIS,
        Math.max(stamps.getMax(), eventStamped) + SLACK_MILLIS,
        TopicHistory.decodable(
            kafka::decodeRejection,
            (rejection, stamped) ->
                poses.remove(
                    new Place(
                        rejection.getSource(),
                        rejection.getPartition(),
                        rejection.getPosition()))));
    return poses.values().stream().sorted(Comparator.comparingLong(ReceivedPose::time)).toList();
  }
}
