package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.text.Micros;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * An event as it reached a reader of the topic. Times are microseconds.
 *
 * @param a the first of its two bodies
 * @param time the event's own moment
 * @param latency from the sending of the pose that decided it
 * @param age from its own moment, which grows if anything lags
 */
record Arrival(String a, long time, long latency, long age) {
  /** Sends a fleet's poses at their own pace. */
  interface Feed {
    void play(Consumer<Pose> out);
  }

  /** Plays a feed to a running monitor, and reads the events until they stop. */
  static List<Arrival> during(Feed feed, KafkaConnection kafka) {
    SentPoses sent = new SentPoses();
    List<Arrival> arrivals = new ArrayList<>();
    try (TopicReader events = new TopicReader(kafka, List.of(kafka.topics().events()), true);
        PosePublisher publisher = kafka.posePublisher()) {
      Consumer<Pose> send =
          pose -> {
            sent.add(pose, Micros.of(Instant.now()));
            publisher.publish(pose);
          };
      CompletableFuture<?> playing = CompletableFuture.runAsync(() -> feed.play(send));
      boolean flowing = true;
      while (flowing || !playing.isDone()) {
        flowing = false;
        for (ConsumerRecord<byte[], byte[]> record : events.poll(Duration.ofSeconds(3))) {
          flowing = true;
          long now = Micros.of(Instant.now());
          Event event = kafka.decodeEvent(record.value());
          long time = Micros.of(event.getTime());
          arrivals.add(new Arrival(event.getA(), time, now - sent.decidedAt(event), now - time));
        }
      }
      playing.join();
    }
    return arrivals;
  }
}
