package io.nearmiss.app.dashboard;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How often each kind of thing happened in the last ten minutes. Thread-safe. */
final class RecentCounts {
  static final long WINDOW_MILLIS = 600_000;
  static final int MOST_KINDS = 50;

  /** Counts the kinds for which there is no room. */
  private static final String OTHERS = "(others)";

  private static final long BUCKET_MILLIS = 10_000;
  private static final int LONGEST_DETAIL = 400;

  /**
   * One kind's count.
   *
   * @param detail of the newest
   */
  record Count(String name, long count, String detail) {
    Count plus(Count newer) {
      return new Count(name, count + newer.count, newer.detail);
    }
  }

  private final NavigableMap<Long, Map<String, Count>> buckets = new TreeMap<>();

  synchronized void add(String name, String detail, long heard) {
    String brief = detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL));
    Map<String, Count> bucket =
        buckets.computeIfAbsent(Math.floorDiv(heard, BUCKET_MILLIS), unused -> new HashMap<>());
    merge(bucket, new Count(name, 1, brief));
    forgetBefore(buckets.lastKey() * BUCKET_MILLIS - WINDOW_MILLIS);
  }

  /** The most frequent first. */
  synchronized List<Count> counts(long now) {
    forgetBefore(now - WINDOW_MILLIS);
    Map<String, Count> totals = new HashMap<>();
    buckets.values().forEach(bucket -> bucket.values().forEach(count -> merge(totals, count)));
    return totals.values().stream()
        .sorted(Comparator.comparingLong(Count::count).reversed().thenComparing(Count::name))
        .toList();
  }

  private void forgetBefore(long time) {
    buckets.headMap(Math.floorDiv(time, BUCKET_MILLIS)).clear();
  }

  private static void merge(Map<String, Count> counts, Count more) {
    String name =
        counts.size() < MOST_KINDS || counts.containsKey(more.name()) ? more.name() : OTHERS;
    counts.merge(name, new Count(name, more.count(), more.detail()), Count::plus);
  }
}
