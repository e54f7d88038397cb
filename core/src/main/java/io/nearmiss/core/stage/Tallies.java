package io.nearmiss.core.stage;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Metrics of which only the counts are kept. */
final class Tallies implements Metrics {
  private final Map<Tally, long[]> counts = new EnumMap<>(Tally.class);

  Map<Tally, Long> totals() {
    Map<Tally, Long> totals = new EnumMap<>(Tally.class);
    counts.forEach((tally, count) -> totals.put(tally, count[0]));
    return totals;
  }

  @Override
  public LongConsumer counter(Tally tally) {
    long[] count = counts.computeIfAbsent(tally, key -> new long[1]);
    return more -> count[0] += more;
  }

  @Override
  public <E extends Enum<E>> Consumer<E> counters(String name, String label, Class<E> values) {
    return value -> {};
  }

  @Override
  public LongConsumer histogram(String name) {
    return value -> {};
  }

  @Override
  public void gauge(String name, Supplier<? extends Number> value) {}
}
