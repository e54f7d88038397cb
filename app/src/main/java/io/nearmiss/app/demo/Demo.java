package io.nearmiss.app.demo;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.dashboard.Dashboard;
import io.nearmiss.app.dashboard.Endpoint;
import io.nearmiss.app.dashboard.PoseTopics;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.simulate.LiveFeed;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A broker, the monitor, a simulated fleet and the dashboard in one process. They talk through
 * Kafka alone, as they would on four machines.
 */
final class Demo {
  /** A demo that is left running must not fill the disk. */
  private static final Map<String, String> SHORT_RETENTION =
      Map.of(
          "log.segment.bytes", String.valueOf(32 << 20),
          "log.retention.bytes", String.valueOf(128 << 20),
          "log.retention.check.interval.ms", "30000");

  private static final Executor OWN_THREAD = task -> new Thread(task, "demo").start();

  private final Supplier<Simulation> fleet;
  private final SceneSource scene;
  private final Endpoint endpoint;
  private final PrintWriter out;
  private final PrintWriter err;

  /**
   * Events go to {@code out}, and all else to {@code err}.
   *
   * @param fleet gives the same simulation each time, starting at that moment
   */
  Demo(Supplier<Simulation> fleet, Endpoint endpoint, PrintWriter out, PrintWriter err) {
    this.fleet = fleet;
    this.scene = fleet.get().scene();
    this.endpoint = endpoint;
    this.out = out;
    this.err = err;
  }

  /** Runs until Ctrl-C, or until the fleet has moved for so long, and leaves no file behind. */
  public void run(@Nullable Duration duration) throws IOException {
    endpoint.requireFree();
    try (StopSignal stop = new StopSignal()) {
      err.println("Starting Kafka, the Flink job and the dashboard. Ctrl-C stops everything.");
      Path folder = Files.createTempDirectory("nearmiss-demo-");
      try (EmbeddedBroker broker = EmbeddedBroker.start(0, folder, SHORT_RETENTION)) {
        if (!stop.isRequested()) {
          watch(KafkaConnection.to(broker.bootstrap()), folder.resolve("state"), duration, stop);
        }
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      } finally {
        FileUtils.deleteDirectoryQuietly(folder.toFile());
      }
    }
  }

  private void watch(
      KafkaConnection kafka, Path state, @Nullable Duration duration, StopSignal stop) {
    kafka.createTopics();
    CompletableFuture<Dashboard> dashboard =
        CompletableFuture.supplyAsync(
            () -> Dashboard.start(PoseTopics.of(kafka, scene.parse()), endpoint), OWN_THREAD);
    try (EmbeddedMonitor monitor = EmbeddedMonitor.start(LiveSettings.of(kafka, scene), state);
        EventPrinter events = new EventPrinter(kafka, monitor, out, err)) {
      err.printf(
          "%n  Dashboard  %s%n  Kafka      %s%n%n", dashboard.join().url(), kafka.bootstrap());
      play(kafka, events, duration, stop);
      err.printf("%n%s Stopping.%n", events.summary());
    } finally {
      dashboard.thenAccept(Dashboard::close).exceptionally(alreadyReported -> null).join();
    }
  }

  private void play(
      KafkaConnection kafka, EventPrinter events, @Nullable Duration duration, StopSignal stop) {
    AtomicBoolean over = new AtomicBoolean();
    AtomicReference<Instant> lastPose = new AtomicReference<>();
    CompletableFuture<Void> moving =
        CompletableFuture.runAsync(
            () -> {
              try (PosePublisher poses = kafka.posePublisher()) {
                Consumer<Pose> publish = poses::publish;
                LiveFeed.run(
                    fleet.get(),
                    publish.andThen(pose -> lastPose.set(pose.getTime())),
                    duration,
                    over::get);
              }
            },
            OWN_THREAD);
    try {
      events.printUntil(() -> moving.isDone() || stop.isRequested());
    } finally {
      over.set(true);
      moving.join();
    }
    Instant last = lastPose.get();
    if (last != null && !stop.isRequested()) {
      events.printTheRest(last, stop::isRequested);
    }
  }
}
