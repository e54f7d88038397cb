package io.nearmiss.app.summary;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import io.nearmiss.app.incident.WarningTotals;
import io.nearmiss.app.summary.Summary.ClassPair;
import io.nearmiss.schemas.Event;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Counts encounters by class pair, keeps the closest calls, and adds up the warnings. */
final class EncounterTotals {
  private static final int CLOSEST_CALLS = 10;

  private final WarningTotals warnings = new WarningTotals();

  private final Map<Incident.Classes, ClassPair> byClasses = new HashMap<>();
  private final TreeSet<Event> closest =
      new TreeSet<>(Comparator.comparing(Event::getMinDistance).thenComparing(Event::getEncounter));

  private long possibleContacts;

  /** An ending holds all that the totals need, so no open encounter has to be remembered. */
  void add(Event event) {
    Incident incident = Incident.of(event);
    if (!incident.hasEnded()) {
      return;
    }
    if (incident.isWarning()) {
      warnings.add(incident);
      return;
    }
    Outcome outcome = incident.outcome();
    possibleContacts += incident.isPossibleContact() ? 1 : 0;
    byClasses.merge(
        incident.classes(),
        new ClassPair(
            incident.classes().first(),
            incident.classes().second(),
            outcome == Outcome.NEAR_MISS ? 1 : 0,
            outcome == Outcome.BREACH ? 1 : 0,
            outcome == Outcome.COLLISION ? 1 : 0),
        ClassPair::plus);
    // A drone far outside its fence would push every collision off the list.
    if (outcome != Outcome.BREACH) {
      closest.add(event);
    }
    if (closest.size() > CLOSEST_CALLS) {
      closest.pollLast();
    }
  }

  List<ClassPair> byClassPair() {
    return byClasses.values().stream()
        .sorted(
            Comparator.comparingLong(ClassPair::collisions)
                .thenComparingLong(ClassPair::breaches)
                .thenComparingLong(ClassPair::nearMisses)
                .reversed()
                .thenComparing(ClassPair::classA)
                .thenComparing(ClassPair::classB))
        .toList();
  }

  long possibleContacts() {
    return possibleContacts;
  }

  WarningTotals warnings() {
    return warnings;
  }

  List<Event> closestCalls() {
    return List.copyOf(closest);
  }
}
