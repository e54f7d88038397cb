package io.nearmiss.app.demo;

import io.nearmiss.app.bridge.BridgeOptions;
import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.dashboard.Endpoint;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.notify.NotifyOptions;
import io.nearmiss.app.simulate.LiveFeed;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.app.up.OwnBroker;
import io.nearmiss.app.up.Site;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** A site, as {@code up} runs it, in a temporary folder and with a simulated fleet for its feed. */
final class Demo {
  /** A demo that is left running must not fill the disk. */
  private static final long MOST_BYTES = 2_000_000_000L;

  private final Supplier<Simulation> fleet;
  private final SceneSource scene;
  private final Endpoint endpoint;
  private final NotifyOptions alerts;
  private final PrintWriter out;
  private final PrintWriter err;

  /**
   * Events go to {@code out}, and all else to {@code err}.
   *
   * @param fleet gives the same simulation each time, starting at that moment
   */
  Demo(
      Supplier<Simulation> fleet,
      Endpoint endpoint,
      NotifyOptions alerts,
      PrintWriter out,
      PrintWriter err) {
    this.fleet = fleet;
    this.scene = fleet.get().scene();
    this.endpoint = endpoint;
    this.alerts = alerts;
    this.out = out;
    this.err = err;
  }

  /** Runs until Ctrl-C, or until the fleet has moved for so long, and leaves no file behind. */
  void run(@Nullable Duration duration) throws IOException {
    endpoint.requireFree();
    alerts.checkFor(scene.parse());
    try (StopSignal stop = new StopSignal()) {
      err.println("Starting Kafka, the Flink job and the dashboard. Ctrl-C stops everything.");
      Path folder = Files.createTempDirectory("nearmiss-demo-");
      try (EmbeddedBroker broker = OwnBroker.start(0, folder.resolve("broker"), MOST_BYTES)) {
        if (!stop.isRequested()) {
          watch(KafkaConnection.to(broker.bootstrap()), folder, duration, stop);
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
    Site.Plan plan =
        new Site.Plan(
            LiveSettings.of(kafka, scene),
            state,
            null,
            null,
            endpoint,
            new BridgeOptions(),
            alerts);
    try (Site site = new Site(plan, err);
        EventPrinter events = new EventPrinter(kafka, out)) {
      play(kafka, site, events, duration, stop);
      err.printf("%n%s Stopping.%n", events.summary());
      site.expectStop();
    }
  }

  private void play(
      KafkaConnection kafka,
      Site site,
      EventPrinter events,
      @Nullable Duration duration,
      StopSignal stop) {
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
            task -> new Thread(task, "demo").start());
    try {
      while (!moving.isDone() && !stop.isRequested() && !out.checkError()) {
        events.printFor(Duration.ofSeconds(1));
        if (!site.check()) {
          throw new IllegalStateException("the Flink job has ended");
        }
      }
    } finally {
      over.set(true);
      moving.join();
    }
    Instant last = lastPose.get();
    if (last != null && !stop.isRequested()) {
      events.printTheRest(last, () -> stop.isRequested() || site.hasEnded());
    }
  }
}
