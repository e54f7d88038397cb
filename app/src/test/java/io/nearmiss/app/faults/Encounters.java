package io.nearmiss.app.faults;

import static java.util.stream.Collectors.groupingBy;

import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.List;
import java.util.Map;

/** Events as a consumer should take them: by encounter, and with exact repeats dropped. */
final class Encounters {
  private Encounters() {}

  /** Each encounter's events in their order of arrival. A repeat that differs is kept. */
  static Map<String, List<Event>> byId(List<Event> events) {
    return events.stream().distinct().collect(groupingBy(Event::getEncounter));
  }

  /** The latest event of each encounter that has not ended. */
  static List<Event> open(List<Event> events) {
    return byId(events).values().stream()
        .map(Encounters::last)
        .filter(
            latest -> latest.getType() != EventType.ENDED && latest.getType() != EventType.CLEARED)
        .toList();
  }

  static Event last(List<Event> events) {
    return events.get(events.size() - 1);
  }
}
