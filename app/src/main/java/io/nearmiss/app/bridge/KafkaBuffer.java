package io.nearmiss.app.bridge;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Holds records, in order and within a bound, until Kafka has them. Adding never waits, so a source
 * goes on reading its socket while Kafka is away.
 */
final class KafkaBuffer implements AutoCloseable {
  /** About what the objects around a record take. */
  private static final int RECORD_OVERHEAD = 200;

  private static final Duration LAST_WAIT = Duration.ofSeconds(5);

  private record Entry(ProducerRecord<byte[], byte[]> record, Runnable onStored) {}

  private final Producer<byte[], byte[]> producer;
  private final long mostBytes;
  private final BlockingQueue<Entry> queue = new LinkedBlockingQueue<>();
  private final Thread sender = new Thread(this::sendAll, "bridge to Kafka");
  private final AtomicLong heldBytes = new AtomicLong();
  private final AtomicLong held = new AtomicLong();
  private final AtomicLong stored = new AtomicLong();
  private volatile long movedAt;
  private volatile @Nullable Exception failure;

  /** Closes the producer in the end. */
  KafkaBuffer(Producer<byte[], byte[]> producer, long mostBytes) {
    this.producer = producer;
    this.mostBytes = mostBytes;
    sender.setDaemon(true);
    sender.start();
  }

  /** A producer that never gives a record up, and leaves the holding to this class. */
  static Producer<byte[], byte[]> producerFor(KafkaConnection kafka) {
    Properties properties = kafka.producerProperties();
    properties.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
    properties.put(ProducerConfig.BUFFER_MEMORY_CONFIG, 8L << 20);
    // An MQTT broker lets only a few messages go unacknowledged, so waiting would limit the rate.
    properties.put(ProducerConfig.LINGER_MS_CONFIG, 1);
    return new KafkaProducer<>(properties);
  }

  boolean isFull() {
    return heldBytes.get() >= mostBytes;
  }

  /** Takes one message's records, even when full, and runs {@code onStored} once Kafka has all. */
  void add(List<ProducerRecord<byte[], byte[]>> records, Runnable onStored) {
    if (held.getAndAdd(records.size()) == 0) {
      movedAt = System.nanoTime();
    }
    AtomicInteger left = new AtomicInteger(records.size());
    for (ProducerRecord<byte[], byte[]> record : records) {
      heldBytes.addAndGet(sizeOf(record));
      queue.add(
          new Entry(
              record,
              () -> {
                if (left.decrementAndGet() == 0) {
                  onStored.run();
                }
              }));
    }
    if (records.isEmpty()) {
      onStored.run();
    }
  }

  /** How many records Kafka has yet to confirm. */
  long held() {
    return held.get();
  }

  long stored() {
    return stored.get();
  }

  /** Whether records have waited this long with none confirmed. */
  boolean isStuckFor(Duration time) {
    return held() > 0 && System.nanoTime() - movedAt > time.toNanos();
  }

  /** Throws if Kafka refused a record for good, as for a missing permission. */
  void requireSound() {
    Exception cause = failure;
    if (cause != null) {
      throw new UnusableInputException("Kafka refused a pose: " + cause.getMessage(), cause);
    }
  }

  /** Gives Kafka a few seconds to take the rest. */
  @Override
  public void close() {
    long deadline = System.nanoTime() + LAST_WAIT.toNanos();
    while (held() > 0 && failure == null && System.nanoTime() < deadline) {
      LockSupport.parkNanos(10_000_000);
    }
    sender.interrupt();
    producer.close(Duration.ZERO);
  }

  private void sendAll() {
    try {
      while (true) {
        Entry entry = queue.take();
        while (!trySend(entry)) {
          Thread.sleep(100);
        }
      }
    } catch (InterruptedException | InterruptException closed) {
      // Only close() interrupts.
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  /** A producer with no room, or no word of the topic, times out before {@code send} returns. */
  private boolean trySend(Entry entry) {
    AtomicBoolean timedOut = new AtomicBoolean();
    var unused =
        producer.send(
            entry.record,
            (metadata, refusal) -> {
              if (refusal == null) {
                confirm(entry);
              } else if (refusal instanceof TimeoutException
                  && Thread.currentThread().equals(sender)) {
                timedOut.set(true);
              } else {
                failure = refusal;
              }
            });
    return !timedOut.get();
  }

  private void confirm(Entry entry) {
    movedAt = System.nanoTime();
    heldBytes.addAndGet(-sizeOf(entry.record));
    stored.incrementAndGet();
    entry.onStored.run();
    held.decrementAndGet();
  }

  private static long sizeOf(ProducerRecord<byte[], byte[]> record) {
    return (long) RECORD_OVERHEAD
        + record.value().length
        + (record.key() == null ? 0 : record.key().length);
  }
}
