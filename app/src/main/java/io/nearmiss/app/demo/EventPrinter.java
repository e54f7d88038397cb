package io.nearmiss.app.demo;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.core.text.Counts;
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

/** Prints the event topic as a table. */
final class EventPrinter implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  /** Longer than a pose that has been read takes to pass the stages. */
  private static final Duration QUIET = Duration.ofSeconds(1);

  private final KafkaConnection kafka;

  private final PrintWriter out;

  private final TopicReader reader;
  private final EventOutput table;

  private final Map<String, Incident> open = new HashMap<>();
  private final Map<Outcome, Long> ended = new EnumMap<>(Outcome.class);

  private long printedAt;

  EventPrinter(KafkaConnection kafka, PrintWriter out) {
    this.kafka = kafka;
    this.out = out;
    this.reader = new TopicReader(kafka, List.of(kafka.topics().events()), true);
    this.table = EventOutput.open(null, out);
  }

  void printFor(Duration time) {
    long end = System.nanoTime() + time.toNanos();
    printUntil(() -> System.nanoTime() > end);
  }

  /** Also returns once nobody reads the output, as after {@code | head}. */
  private void printUntil(BooleanSupplier done) {
    while (!done.getAsBoolean() && !out.checkError()) {
      reader.poll(POLL).forEach(record -> print(kafka.decodeEvent(record.value())));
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
        "Near misses: %,d. Collisions: %,d.%s",
        count(Outcome.NEAR_MISS),
        count(Outcome.COLLISION),
        count(Outcome.BREACH) == 0
            ? ""
            : " Breaches: " + Counts.count(count(Outcome.BREACH)) + ".");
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
}
