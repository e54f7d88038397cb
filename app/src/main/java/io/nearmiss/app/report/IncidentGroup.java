package io.nearmiss.app.report;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The encounters that share something, worst first if they were added so. */
final class IncidentGroup<K> {
  final K key;
  final List<Incident> incidents = new ArrayList<>();
  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);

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
                .thenComparingInt(tally -> -tally.collisions()))
        .toList();
  }

  void add(Incident incident) {
    incidents.add(incident);
    counts.merge(incident.outcome(), 1, Integer::sum);
  }

  int total() {
    return incidents.size();
  }

  int count(Category category) {
    return counts.getOrDefault(category.outcome, 0);
  }

  int collisions() {
    return count(Category.COLLISIONS);
  }

  Incident worst() {
    return incidents.get(0);
  }

  String describe() {
    return Category.shownFor(incidents).stream()
        .map(category -> category.counted(count(category)))
        .collect(Collectors.joining(", "));
  }
}
