package io.nearmiss.app.demo;

import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.core.text.Printable;
import io.nearmiss.formats.write.EventOutput;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Prints the event topic as a table, and says so if the job is in trouble. */
final class EventPrinter implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

  /** Longer than a pose that has been read takes to pass the stages. */
  private static final Duration QUIET = Duration.ofSeconds(1);

  private final KafkaConnection kafka;
  private final EmbeddedMonitor monitor;
  private final PrintWriter out;
  private final PrintWriter err;
  private final TopicReader reader;
  private final EventOutput table;

  /** The open encounters that have collided, each of which counts once. */
  private final Set<String> collided = new HashSet<>();

  private long checkedAt = System.nanoTime();
  private long printedAt;
  private long encounters;
  private long collisions;
  private @Nullable String reportedTrouble;

  EventPrinter(KafkaConnection kafka, EmbeddedMonitor monitor, PrintWriter out, PrintWriter err) {
    this.kafka = kafka;
    this.monitor = monitor;
    this.out = out;
    this.err = err;
    this.reader = new TopicReader(kafka, List.of(kafka.topics().events()), true);
    this.table = EventOutput.open(null, out);
  }

  /** Also returns once nobody reads the output, as after {@code | head}. */
  void printUntil(BooleanSupplier done) {
    while (!done.getAsBoolean() && !out.checkError()) {
      reader.poll(POLL).forEach(record -> print(kafka.decodeEvent(record.value())));
      checkMonitor();
    }
    out.flush();
  }

  /** Goes on until the monitor, which may be far behind, has nothing to add about the last pose. */
  void printTheRest(Instant lastPose, BooleanSupplier stop) {
    try (TopicReader statuses = new TopicReader(kafka, List.of(kafka.topics().status()), false)) {
      printUntil(() -> stop.getAsBoolean() || tellsOf(lastPose, statuses));
    }
    printedAt = System.nanoTime();
    printUntil(() -> stop.getAsBoolean() || System.nanoTime() - printedAt > QUIET.toNanos());
  }

  private boolean tellsOf(Instant pose, TopicReader statuses) {
    for (ConsumerRecord<byte[], byte[]> record : statuses.poll(Duration.ZERO)) {
      Instant newest = kafka.decodeStatus(record.value()).getNewestPose();
      if (newest != null && newest.toEpochMilli() >= pose.toEpochMilli()) {
        return true;
      }
    }
    return false;
  }

  String summary() {
    return String.format(
        Locale.ROOT, "Near misses: %,d. Collisions: %,d.", encounters - collisions, collisions);
  }

  @Override
  public void close() {
    try (reader) {
      table.close();
    }
  }

  private void print(Event event) {
    table.write(event);
    printedAt = System.nanoTime();
    if (event.getType() == EventType.NEAR_MISS) {
      encounters++;
    } else if (event.getType() == EventType.COLLISION && collided.add(event.getEncounter())) {
      collisions++;
    } else if (event.getType() == EventType.ENDED) {
      collided.remove(event.getEncounter());
    }
  }

  private void checkMonitor() {
    if (System.nanoTime() - checkedAt < CHECK_INTERVAL.toNanos()) {
      return;
    }
    checkedAt = System.nanoTime();
    String trouble = monitor.trouble().orElse(null);
    if (monitor.hasEnded()) {
      throw new IllegalStateException("the Flink job has ended: " + trouble);
    }
    if (trouble != null && !trouble.equals(reportedTrouble)) {
      err.println("warning: the Flink job is in trouble: " + Printable.of(trouble));
    }
    reportedTrouble = trouble;
  }
}
