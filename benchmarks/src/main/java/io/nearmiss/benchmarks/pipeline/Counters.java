package io.nearmiss.benchmarks.pipeline;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** Lets a benchmark read the metrics of a job in its own process. Flink finds it as a service. */
public final class Counters implements MetricReporter, MetricReporterFactory {
  private static final Map<Metric, String> NAMES = new ConcurrentHashMap<>();

  static void enable(Configuration flink) {
    flink.setString("metrics.reporter.benchmark.factory.class", Counters.class.getName());
  }

  /** The sum of all counters or gauges with this name. */
  static long total(String name) {
    return NAMES.entrySet().stream()
        .filter(entry -> entry.getValue().equals(name))
        .mapToLong(
            entry ->
                entry.getKey() instanceof Counter counter
                    ? counter.getCount()
                    : ((Number) ((Gauge<?>) entry.getKey()).getValue()).longValue())
        .sum();
  }

  @Override
  public MetricReporter createMetricReporter(Properties properties) {
    return this;
  }

  @Override
  public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
    NAMES.put(metric, name);
  }

  @Override
  public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
    NAMES.remove(metric);
  }

  @Override
  public void open(MetricConfig config) {}

  @Override
  public void close() {}
}
