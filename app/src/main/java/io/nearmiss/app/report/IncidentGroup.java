package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The incidents that share something, worst first if they were added so. */
final class IncidentGroup<K> {
  final K key;
  final List<Incident> incidents = new ArrayList<>();
  private int collisions;

  IncidentGroup(K key) {
    this.key = key;
  }

  /** Groups incidents, and orders the groups by size, then collisions, then worst incident. */
  static <K> List<IncidentGroup<K>> by(
      List<Incident> worstFirst, Function<Incident, List<K>> keys) {
    Map<K, IncidentGroup<K>> tallies = new LinkedHashMap<>();
    for (Incident incident : worstFirst) {
      for (K key : keys.apply(incident)) {
        tallies.computeIfAbsent(key, IncidentGroup::new).add(incident);
      }
    }
    return tallies.values().stream()
        .sorted(
            Comparator.<IncidentGroup<K>>comparingInt(tally -> -tally.total())
                .thenComparingInt(tally -> -tally.collisions))
        .toList();
  }

  void add(Incident incident) {
    incidents.add(incident);
    collisions += incident.collided() ? 1 : 0;
  }

  int total() {
    return incidents.size();
  }

  int collisions() {
    return collisions;
  }

  int nearMisses() {
    return total() - collisions;
  }

  Incident worst() {
    return incidents.get(0);
  }

  String describe() {
    return count(collisions, "collision", "collisions")
        + ", "
        + count(nearMisses(), "near miss", "near misses");
  }
}
