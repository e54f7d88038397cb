package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.simulate.LiveFeed;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.core.text.Micros;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** {@code nearmiss run} under a live fleet: how long from the deciding pose to a reader. */
final class LiveBenchmark {
  /** Three JVMs compile on the same cores at first. This time is shown apart. */
  private static final int WARM_UP_SECONDS = 60;

  private LiveBenchmark() {}

  static void run(Path scratch, int bodies, int seconds) throws Exception {
    Path scene = Workload.writeScene(bodies, scratch);
    try (Broker broker = Broker.start(scratch);
        Child monitor = broker.monitor("2g", scene, scratch)) {
      KafkaConnection kafka = broker.kafka();
      double monitorCpu = monitor.cpuSeconds();
      double brokerCpu = broker.process().cpuSeconds();
      long start = Micros.of(Instant.now().plusSeconds(2));
      Simulation simulation = Workload.warehouse(bodies, start);
      // The last two seconds only let the measured time's events be decided.
      Duration length = Duration.ofSeconds(WARM_UP_SECONDS + seconds + 2L);
      List<Arrival> arrivals = Arrival.during(out -> LiveFeed.run(simulation, out, length), kafka);
      report(arrivals, start + WARM_UP_SECONDS * 1_000_000L, seconds);
      Workload.print(
          "%n%,d bodies. Cores in use, warm-up included: monitor %.2f, broker %.2f. Rejected: %d.",
          bodies,
          (monitor.cpuSeconds() - monitorCpu) / (WARM_UP_SECONDS + seconds),
          (broker.process().cpuSeconds() - brokerCpu) / (WARM_UP_SECONDS + seconds),
          rejected(kafka));
    }
  }

  private static void report(List<Arrival> arrivals, long warm, int seconds) {
    System.out.println(
        """
        | time | events | p50 ms | p99 ms | most ms | median age ms |
        | --- | ---: | ---: | ---: | ---: | ---: |""");
    row("warm-up", arrivals, each -> each.time() < warm);
    for (int from = 0; from < seconds && seconds > 60; from += 60) {
      int minute = from / 60;
      row(
          "minute " + (minute + 1),
          arrivals,
          each -> Math.floorDiv(each.time() - warm, 60_000_000) == minute);
    }
    row(
        "all " + seconds + " s",
        arrivals,
        each -> each.time() >= warm && each.time() < warm + seconds * 1_000_000L);
  }

  private static void row(String name, List<Arrival> all, Predicate<Arrival> chosen) {
    long[] latencies = all.stream().filter(chosen).mapToLong(Arrival::latency).sorted().toArray();
    long[] ages = all.stream().filter(chosen).mapToLong(Arrival::age).sorted().toArray();
    Workload.print(
        "| %s | %,d | %.0f | %.0f | %.0f | %.0f |",
        name,
        latencies.length,
        millis(latencies, 0.5),
        millis(latencies, 0.99),
        millis(latencies, 1),
        millis(ages, 0.5));
  }

  private static double millis(long[] sorted, double quantile) {
    return sorted.length == 0
        ? Double.NaN
        : (double) sorted[(int) Math.ceil(quantile * sorted.length) - 1] / 1e3;
  }

  private static long rejected(KafkaConnection kafka) {
    try (TopicReader rejected = new TopicReader(kafka, List.of(kafka.topics().rejected()), true)) {
      return rejected.ends().values().stream().mapToLong(Long::longValue).sum();
    }
  }
}
