package io.nearmiss.job.flow;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.stage.Metrics;
import io.nearmiss.core.stage.Tally;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Histogram;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.DescriptiveStatisticsHistogram;

/** One operator's metrics, under the group {@code nearmiss}. */
final class FlinkMetrics implements Metrics {
  /** A histogram's quantiles are over this many of the latest measurements. */
  private static final int HISTOGRAM_WINDOW = 1024;

  private final RuntimeContext context;
  private final MetricGroup group;
  private final Map<Tally, Counter> tallies = new EnumMap<>(Tally.class);

  FlinkMetrics(RuntimeContext context) {
    this.context = context;
    this.group = context.getMetricGroup().addGroup("nearmiss");
  }

  @Override
  public LongConsumer counter(Tally tally) {
    return tallies.computeIfAbsent(tally, key -> group.counter(key.metric()))::inc;
  }

  /** All the counters exist from the start, so that a first increase shows as one. */
  @Override
  public <E extends Enum<E>> Consumer<E> counters(String name, String label, Class<E> values) {
    Map<E, Counter> counters = new EnumMap<>(values);
    for (E value : values.getEnumConstants()) {
      if (!value.name().equals("UNKNOWN")) {
        counters.put(value, group.addGroup(label, value.name()).counter(name));
      }
    }
    return value -> requireNonNull(counters.get(value)).inc();
  }

  @Override
  public LongConsumer histogram(String name) {
    Histogram histogram = new DescriptiveStatisticsHistogram(HISTOGRAM_WINDOW);
    return group.histogram(name, histogram)::update;
  }

  @Override
  public void gauge(String name, Supplier<? extends Number> value) {
    group.gauge(name, value::get);
  }

  /** Hands the tallies to whoever waits for the job's result. */
  void publishTotals() {
    tallies.forEach(
        (tally, counter) -> context.getLongCounter(tally.metric()).add(counter.getCount()));
  }
}
