package io.nearmiss.app.demo;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.core.text.Printable;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Event;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private final Map<String, Incident> open = new HashMap<>();
  private final Map<Outcome, Long> ended = new EnumMap<>(Outcome.class);

  private long checkedAt = System.nanoTime();
  private long printedAt;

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

  /** Prints until the monitor, which may be far behind, has read the last pose and gone quiet. */
  void printTheRest(Instant lastPose, BooleanSupplier stop) {
    try (TopicReader statuses = new TopicReader(kafka, List.of(kafka.topics().status()), false)) {
      printUntil(() -> stop.getAsBoolean() || hasRead(lastPose, statuses));
    }
    printedAt = System.nanoTime();
    printUntil(() -> stop.getAsBoolean() || System.nanoTime() - printedAt > QUIET.toNanos());
  }

  private boolean hasRead(Instant pose, TopicReader statuses) {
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
        Locale.ROOT,
        "Near misses: %,d. Collisions: %,d.",
        count(Outcome.NEAR_MISS),
        count(Outcome.COLLISION));
  }

  private long count(Outcome outcome) {
    return ended.getOrDefault(outcome, 0L)
        + open.values().stream().filter(incident -> incident.outcome() == outcome).count();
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
    Incident incident = open.merge(event.getEncounter(), Incident.of(event), Incident::plus);
    if (incident.hasEnded()) {
      open.remove(incident.id());
      ended.merge(incident.outcome(), 1L, Long::sum);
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
