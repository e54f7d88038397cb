package io.nearmiss.core.coverage;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of moments, as intervals that neither overlap nor touch. Times are microseconds. */
final class Intervals {
  private final NavigableMap<Long, Long> endByStart = new TreeMap<>();

  void add(long start, long end) {
    if (end <= start) {
      return;
    }
    Map.Entry<Long, Long> before = endByStart.floorEntry(start);
    long from = before != null && before.getValue() >= start ? before.getKey() : start;
    Map<Long, Long> joined = endByStart.subMap(from, true, end, true);
    long to = joined.values().stream().reduce(end, Math::max);
    joined.clear();
    endByStart.put(from, to);
  }

  /** How much of a time the set holds. */
  long within(long from, long to) {
    long total = 0;
    for (Map.Entry<Long, Long> interval : endByStart.headMap(to, false).entrySet()) {
      total += Math.max(0, Math.min(to, interval.getValue()) - Math.max(from, interval.getKey()));
    }
    return total;
  }

  /** The parts of a time that the set does not hold: their ends, by their starts. */
  NavigableMap<Long, Long> gaps(long from, long to) {
    NavigableMap<Long, Long> gaps = new TreeMap<>();
    long reached = from;
    for (Map.Entry<Long, Long> interval : endByStart.headMap(to, false).entrySet()) {
      if (interval.getKey() > reached) {
        gaps.put(reached, interval.getKey());
      }
      reached = Math.max(reached, interval.getValue());
    }
    if (reached < to) {
      gaps.put(reached, to);
    }
    return gaps;
  }

  void forgetBefore(long time) {
    endByStart.values().removeIf(end -> end < time);
  }
}
