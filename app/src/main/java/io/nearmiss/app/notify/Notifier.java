package io.nearmiss.app.notify;

import io.nearmiss.app.host.FolderLock;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Follows the event and status topics, and sends what is news to a webhook. One thread runs it. */
public final class Notifier implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration KAFKA_PATIENCE = Duration.ofSeconds(10);
  private static final long BETWEEN_SAVES = 2_000;
  private static final long LAST_WAIT = 6_000;

  private final KafkaConnection kafka;
  private final FolderLock lock;
  private final Path file;
  private final PrintWriter err;
  private final SavedState state;
  private final Outbox outbox;
  private final Sender sender;
  private final Triage triage;
  private final TopicReader reader;
  private long savedAt;
  private boolean toldUnsaved;
  private boolean toldUnreadable;

  private Notifier(
      NotifyOptions options,
      KafkaConnection kafka,
      Path folder,
      FolderLock lock,
      @Nullable String dashboard,
      PrintWriter err) {
    this.kafka = kafka;
    this.lock = lock;
    this.file = folder.resolve("notify.json");
    this.err = err;
    List<String> topics = List.of(kafka.topics().events(), kafka.topics().status());
    kafka.createTopics(topics);
    state = SavedState.read(file, topics.get(0) + " in the Kafka cluster " + kafka.clusterId());
    outbox = new Outbox(state);
    Webhook webhook = options.webhook();
    Digest digest = options.digest(dashboard);
    WebhookFormat format = options.format;
    sender =
        new Sender(
            outbox,
            format.mostAlerts(),
            options.perMinute,
            message -> webhook.post(format.body(message, digest)),
            err);
    triage =
        new Triage(options.types(), Set.copyOf(options.classes), options.coolDown, state, outbox);
    reader = new TopicReader(kafka, topics, true, KAFKA_PATIENCE);
    try {
      resume();
      state.write(file);
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  /**
   * Fixes the place to read from: where the last run in this folder left off, or else the end.
   *
   * @param dashboard the address for links, unless the options give one
   */
  public static Notifier open(
      NotifyOptions options,
      KafkaConnection kafka,
      Path folder,
      @Nullable String dashboard,
      PrintWriter err) {
    FolderLock lock = FolderLock.acquire(folder, "--state");
    try {
      return new Notifier(options, kafka, folder, lock, dashboard, err);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  public void runUntil(BooleanSupplier stop) {
    try {
      while (!stop.getAsBoolean()) {
        read();
        triage.tick(now());
        if (sender.tick(now()) || Math.abs(now() - savedAt) > BETWEEN_SAVES) {
          save();
        }
      }
    } catch (InterruptException e) {
      // An interrupt is a request to stop.
      boolean unused = Thread.interrupted();
    }
  }

  /** Tells people that the monitor beside this notifier is gone, after its last events. */
  public void monitorStopped(String why) {
    long deadline = now() + LAST_WAIT;
    while (read() && now() < deadline) {
      // Its last heartbeats must not be read after this alert.
    }
    // A first start that fails is news only to the one at the terminal.
    if (state.lastHeartbeat != 0) {
      triage.monitorStopped(why, now());
    }
  }

  /** Gives the webhook a few seconds to take what is left. The rest waits for the next run. */
  @Override
  public void close() {
    try (lock;
        reader) {
      long deadline = now() + LAST_WAIT;
      while (!outbox.isEmpty() && now() < deadline) {
        sender.tick(now());
        LockSupport.parkNanos(POLL.toNanos());
      }
      save();
      if (!outbox.isEmpty()) {
        err.println(
            "warning: the webhook has yet to take "
                + Counts.count(outbox.size(), "alert", "alerts")
                + ", which the next run sends");
      }
    }
  }

  private void resume() {
    boolean isFirstRun = state.offsets.isEmpty();
    reader
        .ends()
        .forEach(
            (partition, end) -> {
              long next =
                  state.offsets.computeIfAbsent(partition.toString(), key -> isFirstRun ? end : 0);
              if (reader.hasReached(Map.of(partition, next + 1))) {
                triage.missed(
                    "Kafka deleted records of "
                        + partition.topic()
                        + " before they were read for alerts",
                    now());
              } else if (next <= end) {
                reader.seek(partition, next);
              }
            });
  }

  /** Returns whether there was anything to read. */
  private boolean read() {
    try {
      ConsumerRecords<byte[], byte[]> records = reader.poll(POLL);
      records.forEach(this::take);
      return !records.isEmpty();
    } catch (TimeoutException kafkaIsAway) {
      // The missing heartbeats will say so.
      return false;
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    try {
      if (record.topic().equals(kafka.topics().events())) {
        triage.add(kafka.decodeEvent(record.value()), now());
      } else {
        triage.add(kafka.decodeStatus(record.value()), now());
      }
    } catch (UnusableInputException e) {
      String text = "A record of " + record.topic() + " could not be read: " + e.getMessage();
      triage.missed(text, now());
      if (!toldUnreadable) {
        err.println("warning: " + Printable.of(text));
        toldUnreadable = true;
      }
    }
    state.offsets.put(record.topic() + "-" + record.partition(), record.offset() + 1);
  }

  /** A full disk must not stop alerts. It only makes a restart repeat some. */
  private void save() {
    savedAt = now();
    try {
      state.write(file);
      toldUnsaved = false;
    } catch (UncheckedIOException | UnusableInputException e) {
      if (!toldUnsaved) {
        err.println("warning: " + e.getMessage() + "; a restart would repeat alerts");
      }
      toldUnsaved = true;
    }
  }

  private static long now() {
    return System.currentTimeMillis();
  }
}
