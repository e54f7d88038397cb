package io.nearmiss.app.dashboard;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseDecoder;
import io.nearmiss.job.kafka.TopicReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;

/** The pose topics, and how to read them as the monitor does. */
public record PoseTopics(
    KafkaConnection kafka, Scene scene, JsonPoseOptions json, Duration maxAhead) {
  private static final long SEARCH_MILLIS = 30_000;

  /** A search looks at a few records in many places, so it fetches little at a time. */
  private static final Map<String, Integer> SMALL_FETCHES =
      Map.of(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 128 << 10);

  /** As a monitor with no pose options reads them. */
  public static PoseTopics of(KafkaConnection kafka, Scene scene) {
    return new PoseTopics(kafka, scene, new JsonPoseOptions(), PoseDecoder.DEFAULT_MAX_AHEAD);
  }

  PoseDecoder newDecoder() {
    return new PoseDecoder(kafka, json, scene, maxAhead);
  }

  /**
   * Some bodies' poses between two times in microseconds.
   *
   * @param likely the partitions to search; if empty, all of them
   * @param stamped the Kafka timestamp of an event between those times
   */
  List<ReceivedPose> find(
      Set<String> bodies, Set<TopicPartition> likely, long from, long to, long stamped) {
    long deadline = Arrival.now() + SEARCH_MILLIS;
    PoseDecoder decoder = newDecoder();
    List<ReceivedPose> found = new ArrayList<>();
    try (Consumer<byte[], byte[]> consumer = kafka.newConsumer(SMALL_FETCHES)) {
      Collection<TopicPartition> partitions =
          likely.isEmpty()
              ? TopicReader.partitionsOf(
                  consumer, kafka.topics().poses(), Duration.ofMillis(SEARCH_MILLIS))
              : likely;
      for (TopicPartition partition : partitions) {
        PoseSearch search = new PoseSearch(consumer, decoder, partition, deadline);
        found.addAll(search.find(bodies, from, to, stamped));
      }
    }
    return found;
  }
}
