package io.nearmiss.app.oracle;

import static io.nearmiss.schemas.EventType.COLLISION;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.time.Instant;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The events that share an encounter id, in the order of their {@code seq}. */
record Encounter(List<Event> events) {
  static List<Encounter> in(List<Event> events) {
    return events.stream()
        .sorted(comparing(Event::getSeq))
        .collect(groupingBy(Event::getEncounter))
        .values()
        .stream()
        .map(Encounter::new)
        .sorted(comparing(Encounter::start).thenComparing(Encounter::end))
        .toList();
  }

  static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  static boolean isOfWarning(Event event) {
    return event.getType() == EventType.WARNING || event.getType() == EventType.CLEARED;
  }

  Event first() {
    return events.get(0);
  }

  Event last() {
    return events.get(events.size() - 1);
  }

  long start() {
    return timeOf(0);
  }

  long end() {
    return timeOf(events.size() - 1);
  }

  boolean followsTheGrammar() {
    String types = events.stream().map(event -> event.getType().name()).collect(joining(" "));
    return types.matches("NEAR_MISS( COLLISION SEPARATED)* ENDED|WARNING CLEARED")
        && IntStream.range(0, events.size()).allMatch(i -> events.get(i).getSeq() == i)
        && IntStream.range(1, events.size()).allMatch(i -> timeOf(i - 1) <= timeOf(i))
        && events.stream().map(e -> List.of(e.getA(), e.getB(), e.getSite())).distinct().count()
            == 1;
  }

  /** Whether a collision had begun by this time whose end passes the test. */
  boolean isCollidingAt(long time, LongPredicate end) {
    return IntStream.range(0, events.size() - 1)
        .anyMatch(
            i ->
                events.get(i).getType() == COLLISION
                    && timeOf(i) <= time
                    && end.test(timeOf(i + 1)));
  }

  private long timeOf(int index) {
    return micros(events.get(index).getTime());
  }
}
