package io.nearmiss.app.monitor;

import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.util.Properties;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.prometheus.AbstractPrometheusReporter;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/**
 * Flink's Prometheus reporter, with the same metric names, on an address of one's choice. Flink's
 * own always listens on every interface.
 */
public final class MetricsEndpoint extends AbstractPrometheusReporter {
  /** Flink finds this as a service. */
  public static final class Factory implements MetricReporterFactory {
    @Override
    public MetricReporter createMetricReporter(Properties properties) {
      return new MetricsEndpoint(
          new InetSocketAddress(
              properties.getProperty("host"), Integer.parseInt(properties.getProperty("port"))));
    }
  }

  private final HTTPServer server;

  private MetricsEndpoint(InetSocketAddress address) {
    try {
      // The registry is visible only in Flink's own package.
      Field registry = AbstractPrometheusReporter.class.getDeclaredField("registry");
      registry.setAccessible(true);
      server = new HTTPServer(address, (CollectorRegistry) registry.get(this), true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this version of Flink keeps its metrics elsewhere", e);
    }
  }

  static void configure(Configuration cluster, InetSocketAddress address) {
    String prefix = "metrics.reporter.nearmiss.";
    cluster.setString(prefix + "factory.class", Factory.class.getName());
    cluster.setString(prefix + "host", address.getHostString());
    cluster.setString(prefix + "port", String.valueOf(address.getPort()));
    // Flink has many of these for each partition, and our source sets no partition's watermark.
    cluster.setString(prefix + "filter.excludes", "*.split.watermark");
    // These change with every start, and would break each series in two.
    cluster.setString(
        prefix + "scope.variables.excludes", "job_id;tm_id;task_attempt_id;task_attempt_num");
  }

  @Override
  public void close() {
    server.stop();
    super.close();
  }
}
