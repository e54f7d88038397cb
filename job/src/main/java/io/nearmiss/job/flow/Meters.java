package io.nearmiss.job.flow;

import java.util.EnumMap;
import java.util.Map;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** One operator's metrics, under the group {@code nearmiss}. */
final class Meters {
  private final RuntimeContext context;
  private final MetricGroup group;
  private final Map<Tally, Counter> tallies = new EnumMap<>(Tally.class);

  Meters(RuntimeContext context) {
    this.context = context;
    this.group = context.getMetricGroup().addGroup("nearmiss");
  }

  MetricGroup group() {
    return group;
  }

  Counter counter(Tally tally) {
    return tallies.computeIfAbsent(tally, key -> group.counter(key.metric()));
  }

  /** A counter for each value, all there from the start so that a first increase shows as one. */
  <E extends Enum<E>> Map<E, Counter> counters(String name, String label, Class<E> type) {
    Map<E, Counter> counters = new EnumMap<>(type);
    for (E value : type.getEnumConstants()) {
      if (!value.name().equals("UNKNOWN")) {
        counters.put(value, group.addGroup(label, value.name()).counter(name));
      }
    }
    return counters;
  }

  /** Brings a counter up to a total that a plain class keeps. */
  static void follow(Counter counter, long total) {
    counter.inc(total - counter.getCount());
  }

  /** Hands the tallies to whoever waits for the job's result. */
  void publishTotals() {
    tallies.forEach(
        (tally, counter) -> context.getLongCounter(tally.metric()).add(counter.getCount()));
  }
}
