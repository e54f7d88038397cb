package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import java.util.function.Predicate;

/**
 * The alert feed's filters. An empty one lets everything through.
 *
 * @param type {@code open}, {@code collision} or {@code near-miss}
 * @param body part of either id, in any case
 */
record EncounterFilter(String type, String className, String body)
    implements Predicate<KnownEncounter> {

  @Override
  public boolean test(KnownEncounter encounter) {
    Incident incident = encounter.incident();
    return hasType(encounter)
        && (className.isEmpty()
            || className.equals(incident.classA())
            || className.equals(incident.classB()))
        && (contains(incident.a(), body) || contains(incident.b(), body));
  }

  static boolean contains(String id, String part) {
    for (int start = 0; start + part.length() <= id.length(); start++) {
      if (id.regionMatches(true, start, part, 0, part.length())) {
        return true;
      }
    }
    return false;
  }

  private boolean hasType(KnownEncounter encounter) {
    return switch (type) {
      case "open" -> encounter.isOpen();
      case "collision" -> encounter.incident().outcome() == Outcome.COLLISION;
      case "near-miss" -> encounter.incident().outcome() == Outcome.NEAR_MISS;
      default -> true;
    };
  }
}
