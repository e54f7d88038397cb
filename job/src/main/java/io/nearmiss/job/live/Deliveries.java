package io.nearmiss.job.live;

import io.nearmiss.job.source.SteadyClock;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Headers;

/**
 * Knows which of this process's records the broker has yet to acknowledge. The connector's sink
 * does not tell, and a producer keeps trying for minutes before it reports a failure. Kafka's
 * client makes one of these for each producer whose settings name the class.
 */
public final class Deliveries implements ProducerInterceptor<byte[], byte[]> {
  private static final Set<Deliveries> OPEN = ConcurrentHashMap.newKeySet();

  private record Send(String topic, long at) {}

  /** A record's headers are the only part of it that comes back with the acknowledgement. */
  private final IdentityHashMap<Headers, Send> waiting = new IdentityHashMap<>();

  /** How many milliseconds a topic's oldest unacknowledged record has waited, or 0. */
  static long longestWait(String topic) {
    long now = SteadyClock.millis();
    return OPEN.stream()
        .flatMap(producer -> producer.sends().stream())
        .filter(send -> send.topic().equals(topic))
        .mapToLong(send -> now - send.at())
        .reduce(0, Math::max);
  }

  @Override
  public void configure(Map<String, ?> settings) {
    OPEN.add(this);
  }

  @Override
  public synchronized ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> sent) {
    waiting.put(sent.headers(), new Send(sent.topic(), SteadyClock.millis()));
    return sent;
  }

  /** A failure needs no note here, since it fails the job. */
  @Override
  public synchronized void onAcknowledgement(
      RecordMetadata place, Exception failure, Headers headers) {
    waiting.remove(headers);
  }

  @Override
  public void close() {
    OPEN.remove(this);
  }

  private synchronized List<Send> sends() {
    return List.copyOf(waiting.values());
  }
}
