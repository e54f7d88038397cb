package io.nearmiss.app.summary;

import io.nearmiss.app.summary.Summary.ClassPair;
import io.nearmiss.core.text.CodePoints;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Counts encounters by class pair, and keeps the closest calls. */
final class EncounterTotals {
  private static final int CLOSEST_CALLS = 10;

  private final Map<List<String>, ClassPair> byClasses = new HashMap<>();
  private final TreeSet<Event> closest =
      new TreeSet<>(Comparator.comparing(Event::getMinDistance).thenComparing(Event::getEncounter));

  void add(Event event) {
    if (event.getType() != EventType.ENDED) {
      return;
    }
    boolean inOrder = CodePoints.compare(event.getClassA(), event.getClassB()) <= 0;
    String first = inOrder ? event.getClassA() : event.getClassB();
    String second = inOrder ? event.getClassB() : event.getClassA();
    int collided = event.getCollided() ? 1 : 0;
    byClasses.merge(
        List.of(first, second),
        new ClassPair(first, second, 1 - collided, collided),
        (sum, one) ->
            new ClassPair(
                first,
                second,
                sum.nearMisses() + one.nearMisses(),
                sum.collisions() + one.collisions()));
    closest.add(event);
    if (closest.size() > CLOSEST_CALLS) {
      closest.pollLast();
    }
  }

  List<ClassPair> byClassPair() {
    return byClasses.values().stream()
        .sorted(
            Comparator.comparingLong(ClassPair::collisions)
                .thenComparingLong(ClassPair::nearMisses)
                .reversed()
                .thenComparing(ClassPair::classA)
                .thenComparing(ClassPair::classB))
        .toList();
  }

  List<Event> closestCalls() {
    return List.copyOf(closest);
  }
}
