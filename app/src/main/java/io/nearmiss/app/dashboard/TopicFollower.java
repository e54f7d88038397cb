package io.nearmiss.app.dashboard;

import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a {@link TopicReader} on a thread of its own, from a little way back and through outages of
 * the broker, and says how well that is going.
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
  private final KafkaConnection kafka;
  private final Thread thread;
  private final long started = Arrival.now();

  /** Each partition's end when it was first seen. What lies before is history. */
  private final Map<TopicPartition, Long> firstFresh = new HashMap<>();

  /** Null until the broker has first answered. Only the follower's thread uses it. */
  private @Nullable TopicReader reader;

  private volatile long lastContact = Arrival.NEVER;
  private volatile @Nullable String failure;
  private volatile boolean caughtUp;
  private volatile boolean skipped;

  TopicFollower(KafkaConnection kafka, Subject subject) {
    this.subject = subject;
    this.kafka = kafka;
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

  /** The error that stops it from reading, such as a missing permission. A timeout gives none. */
  @Nullable String failure() {
    return failure;
  }

  /** Whether any record that Kafka held was passed over. */
  boolean hasSkipped() {
    return skipped;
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
      if (reader != null) {
        reader.close();
      }
    }
  }

  private void followForAWhile() {
    if (reader == null) {
      reader = new TopicReader(kafka, subject.topics(), true, PATIENCE);
    }
    survey(reader);
    long until = Arrival.now() + SURVEY_MILLIS;
    while (Arrival.now() < until) {
      deliver(reader.poll(POLL), reader);
    }
  }

  /** Asks the broker where the topics end. Polling alone cannot tell silence from an outage. */
  private void survey(TopicReader reader) {
    Map<TopicPartition, Long> ends = reader.ends();
    // An end moves back only when its topic has been deleted and made again.
    ends.forEach((partition, end) -> firstFresh.merge(partition, end, Math::min));
    long backlog = reader.backlog(ends);
    if (backlog > subject.history()) {
      skipped = true;
      reader.skip(ends, 1 - subject.history() / (double) backlog);
    }
    caughtUp = backlog <= TOLERATED_BACKLOG && reader.hasReached(firstFresh);
    lastContact = Arrival.now();
  }

  /** If the handler throws, as when a schema registry is down, the rest is read again later. */
  private void deliver(ConsumerRecords<byte[], byte[]> records, TopicReader reader) {
    long now = Arrival.now();
    long wallClock = System.currentTimeMillis();
    Map<TopicPartition, Long> undelivered = new HashMap<>();
    records.partitions().forEach(p -> undelivered.put(p, records.records(p).get(0).offset()));
    try {
      for (TopicPartition partition : records.partitions()) {
        long fresh = firstFresh.getOrDefault(partition, Long.MAX_VALUE);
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
      undelivered.forEach(reader::seek);
    }
  }
}
