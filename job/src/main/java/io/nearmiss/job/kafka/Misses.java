package io.nearmiss.job.kafka;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the schemas that the registry did not give, so that junk which looks like Confluent's
 * framing cannot hold up the poses behind it with a call for each record. An id that keeps coming,
 * as a real producer's does, is always asked about. Times are milliseconds on any steady clock.
 */
final class Misses {
  private static final long LEAST_MEMORY = 2_000;
  private static final long MOST_MEMORY = 60_000;
  private static final long WINDOW = 10_000;
  private static final int NEW_PER_WINDOW = 10;
  private static final int MOST_REMEMBERED = 10_000;

  private record Miss(String why, long at, long memory) {}

  private final Map<String, Miss> misses = new LinkedHashMap<>(16, 0.75f, true);
  private long windowEnd = Long.MIN_VALUE;
  private int newInWindow;

  /** Why the registry need not be asked for this now, or null if it must be. */
  @Nullable String excuse(String key, long now) {
    Miss miss = misses.get(key);
    if (miss != null) {
      return now - miss.at() < miss.memory() ? miss.why() : null;
    }
    if (now >= windowEnd || newInWindow < NEW_PER_WINDOW) {
      return null;
    }
    String why =
        "has not been looked up yet, since so many records name schemas that the registry lacks";
    add(key, why, now);
    return why;
  }

  void add(String key, String why, long now) {
    if (now >= windowEnd) {
      windowEnd = now + WINDOW;
      newInWindow = 0;
    }
    Miss last = misses.get(key);
    if (last == null) {
      newInWindow++;
    }
    misses.put(
        key,
        new Miss(why, now, last == null ? LEAST_MEMORY : Math.min(MOST_MEMORY, 2 * last.memory())));
    if (misses.size() > MOST_REMEMBERED) {
      misses.remove(misses.keySet().iterator().next());
    }
  }
}
