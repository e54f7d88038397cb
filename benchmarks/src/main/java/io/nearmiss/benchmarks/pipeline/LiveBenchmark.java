package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.simulate.LiveFeed;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.core.text.Micros;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** {@code nearmiss run} under a live fleet: how long from the deciding pose to a reader. */
final class LiveBenchmark {
  /** Three JVMs compile on the same cores at first. This time is shown apart. */
  private static final int WARM_UP_SECONDS = 60;

  /**
   * One event.
   *
   * @param second when it happened, from the end of the warm-up
   * @param age microseconds from its own moment to its reading, which grows if anything lags
   */
  private record Arrival(double second, long latency, long age) {}

  private LiveBenchmark() {}

  static void run(Path scratch, int bodies, int seconds) throws Exception {
    Path scene = Workload.writeScene(bodies, scratch);
    try (Broker broker = Broker.start(scratch);
        Child monitor = broker.monitor("2g", scene, scratch)) {
      KafkaConnection kafka = broker.kafka();
      double monitorCpu = monitor.cpuSeconds();
      double brokerCpu = broker.process().cpuSeconds();
      List<Arrival> arrivals = watch(kafka, bodies, seconds);
      report(arrivals, seconds);
      Workload.print(
          "%n%,d bodies. Cores in use, warm-up included: monitor %.2f, broker %.2f. Rejected: %d.",
          bodies,
          (monitor.cpuSeconds() - monitorCpu) / (WARM_UP_SECONDS + seconds),
          (broker.process().cpuSeconds() - brokerCpu) / (WARM_UP_SECONDS + seconds),
          rejected(kafka));
    }
  }

  private static List<Arrival> watch(KafkaConnection kafka, int bodies, int seconds) {
    SentPoses sent = new SentPoses();
    List<Arrival> arrivals = new ArrayList<>();
    try (TopicReader events = new TopicReader(kafka, List.of(kafka.topics().events()), true);
        PosePublisher publisher = kafka.posePublisher()) {
      long start = Micros.of(Instant.now().plusSeconds(2));
      Simulation simulation = Workload.warehouse(bodies, start);
      // The last two seconds only let the measured time's events be decided.
      Duration length = Duration.ofSeconds(WARM_UP_SECONDS + seconds + 2L);
      CompletableFuture<?> feed =
          CompletableFuture.runAsync(
              () ->
                  LiveFeed.run(
                      simulation,
                      pose -> {
                        sent.add(pose, Micros.of(Instant.now()));
                        publisher.publish(pose);
                      },
                      length));
      boolean flowing = true;
      while (flowing || !feed.isDone()) {
        flowing = false;
        for (ConsumerRecord<byte[], byte[]> record : events.poll(Duration.ofSeconds(3))) {
          flowing = true;
          long now = Micros.of(Instant.now());
          Event event = kafka.decodeEvent(record.value());
          long time = Micros.of(event.getTime());
          double second = (double) (time - start) / 1e6 - WARM_UP_SECONDS;
          arrivals.add(new Arrival(second, now - sent.decidedAt(event), now - time));
        }
      }
      feed.join();
    }
    return arrivals;
  }

  private static void report(List<Arrival> arrivals, int seconds) {
    System.out.println(
        """
        | time | events | p50 ms | p99 ms | most ms | median age ms |
        | --- | ---: | ---: | ---: | ---: | ---: |""");
    row("warm-up", arrivals, arrival -> arrival.second() < 0);
    for (int from = 0; from < seconds && seconds > 60; from += 60) {
      int minute = from / 60;
      row("minute " + (minute + 1), arrivals, each -> Math.floor(each.second() / 60) == minute);
    }
    row("all " + seconds + " s", arrivals, each -> each.second() >= 0 && each.second() < seconds);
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
