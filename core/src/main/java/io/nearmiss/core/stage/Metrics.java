package io.nearmiss.core.stage;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Makes the metrics that a stage keeps up to date. docs/operations.md lists them. */
public interface Metrics {
  /** Returns what adds to the count. */
  LongConsumer counter(Tally tally);

  /** One counter for each value of a label. Returns what adds one to that value's count. */
  <E extends Enum<E>> Consumer<E> counters(String name, String label, Class<E> values);

  /** Returns what takes each measurement. */
  LongConsumer histogram(String name);

  void gauge(String name, Supplier<? extends Number> value);
}
