package io.nearmiss.app.dashboard;

import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.job.kafka.KafkaConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows topics on a thread of its own, from a little way back, through outages of the broker. It
 * joins no group and commits nothing.
 */
final class TopicFollower implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicFollower.class);
  private static final Duration POLL = Duration.ofMillis(250);
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final long SURVEY_MILLIS = 1_000;
  private static final long CONTACT_PATIENCE_MILLIS = 4_500;
  private static final long FIRST_CONTACT_PATIENCE_MILLIS = 15_000;

  /** A follower with more than this left to read is not showing the present. */
  private static final long TOLERATED_BACKLOG = 250_000;

  /**
   * What to follow.
   *
   * @param history how many records to be behind at most; older ones are skipped
   */
  record Subject(
      List<String> topics,
      long history,
      BiConsumer<ConsumerRecord<byte[], byte[]>, Arrival> handler) {}

  private final Subject subject;
  private final Consumer<byte[], byte[]> consumer;
  private final Thread thread;
  private final long started = Arrival.now();

  /** Each partition's end when it was first seen. What lies before is history. */
  private final Map<TopicPartition, Long> firstFresh = new HashMap<>();

  private volatile long lastContact = Arrival.NEVER;
  private volatile @Nullable String failure;
  private volatile boolean caughtUp;
  private volatile boolean skipped;

  TopicFollower(KafkaConnection kafka, Subject subject) {
    this.subject = subject;
    this.consumer = kafka.newConsumer();
    this.thread = new Thread(this::run, "dashboard " + subject.topics());
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** LIVE, CATCHING_UP or NO_BROKER. */
  State state(long now) {
    if (failure != null) {
      return State.NO_BROKER;
    }
    if (lastContact == Arrival.NEVER && now - started < FIRST_CONTACT_PATIENCE_MILLIS) {
      return State.CATCHING_UP;
    }
    if (now - lastContact > CONTACT_PATIENCE_MILLIS) {
      return State.NO_BROKER;
    }
    return caughtUp ? State.LIVE : State.CATCHING_UP;
  }

  /** What stops it from reading, such as a missing permission, unless that is mere silence. */
  @Nullable String failure() {
    return failure;
  }

  /** Whether any record that Kafka held was passed over. */
  boolean hasSkipped() {
    return skipped;
  }

  /** The partitions of those of the topics that exist. */
  static List<TopicPartition> partitionsOf(Consumer<?, ?> consumer, List<String> topics) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (String topic : topics) {
      consumer
          .partitionsFor(topic, PATIENCE)
          .forEach(info -> partitions.add(new TopicPartition(topic, info.partition())));
    }
    return partitions;
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(PATIENCE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      while (true) {
        try {
          followForAWhile();
          failure = null;
        } catch (InterruptException closed) {
          return;
        } catch (RuntimeException e) {
          LOG.warn("Cannot read {}", subject.topics(), e);
          failure = e instanceof TimeoutException ? null : String.valueOf(e.getMessage());
          Thread.sleep(SURVEY_MILLIS);
        }
      }
    } catch (InterruptedException closed) {
      LOG.debug("Closed while waiting for Kafka", closed);
    } finally {
      Thread.interrupted();
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private void followForAWhile() throws InterruptedException {
    survey();
    if (consumer.assignment().isEmpty()) {
      Thread.sleep(SURVEY_MILLIS);
      return;
    }
    long until = Arrival.now() + SURVEY_MILLIS;
    while (Arrival.now() < until) {
      deliver(consumer.poll(POLL));
    }
  }

  /** Asks the broker where the topics end. Polling alone cannot tell silence from an outage. */
  private void survey() {
    List<TopicPartition> partitions = partitionsOf(consumer, subject.topics());
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, PATIENCE);
    if (!firstFresh.keySet().containsAll(partitions)) {
      Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(partitions, PATIENCE);
      consumer.assign(partitions);
      ends.forEach(
          (partition, end) -> {
            if (firstFresh.putIfAbsent(partition, end) == null) {
              consumer.seek(partition, beginnings.getOrDefault(partition, 0L));
            }
          });
    }
    Map<TopicPartition, Long> behind = new HashMap<>();
    ends.forEach((partition, end) -> behind.put(partition, backlogOf(partition, end)));
    long backlog = behind.values().stream().mapToLong(Long::longValue).sum();
    if (backlog > subject.history()) {
      skipped = true;
      double passedOver = 1 - subject.history() / (double) backlog;
      behind.forEach((p, count) -> consumer.seek(p, positionIn(p) + (long) (count * passedOver)));
    }
    caughtUp =
        backlog <= TOLERATED_BACKLOG
            && partitions.stream().allMatch(p -> positionIn(p) >= firstFresh.getOrDefault(p, 0L));
    lastContact = Arrival.now();
  }

  private long backlogOf(TopicPartition partition, long end) {
    if (end < firstFresh.getOrDefault(partition, 0L)) {
      // The topic was deleted and made again.
      firstFresh.put(partition, end);
    }
    if (end < positionIn(partition)) {
      consumer.seekToBeginning(List.of(partition));
    }
    return Math.max(0, end - positionIn(partition));
  }

  private long positionIn(TopicPartition partition) {
    return consumer.position(partition, PATIENCE);
  }

  /** If the handler throws, as when a schema registry is down, the rest is read again later. */
  private void deliver(ConsumerRecords<byte[], byte[]> records) {
    long now = Arrival.now();
    long wallClock = System.currentTimeMillis();
    Map<TopicPartition, Long> undelivered = new HashMap<>();
    records.partitions().forEach(p -> undelivered.put(p, records.records(p).get(0).offset()));
    try {
      for (TopicPartition partition : records.partitions()) {
        long fresh = firstFresh.getOrDefault(partition, 0L);
        for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
          undelivered.put(partition, record.offset());
          boolean isFresh = record.offset() >= fresh;
          long age = isFresh ? 0 : Math.max(0, wallClock - record.timestamp());
          Arrival arrival = new Arrival(partition, record.timestamp(), now - age, isFresh);
          subject.handler().accept(record, arrival);
        }
        undelivered.remove(partition);
      }
    } finally {
      undelivered.forEach(consumer::seek);
    }
  }
}
