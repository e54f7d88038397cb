package io.nearmiss.app.monitor;

import io.nearmiss.app.engine.Handover;
import io.nearmiss.app.engine.LocalFlink;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.flow.Topology;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveJob;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.job.source.SteadyClock;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The live job on a Flink cluster inside this process, with every port on loopback. After a failure
 * it restarts from its last checkpoint, for as long as it takes. Use it from one thread.
 */
public final class EmbeddedMonitor implements AutoCloseable {
  private final StateFolder state;
  private final String input;
  private final MiniCluster cluster;
  private final BrokerWatch broker;
  private final @Nullable Path resumedFrom;
  private final Handover<StatusBoard> board;
  private LiveSettings settings;
  private LocalJob job;

  /** What the job started from, which serves until it has saved something of its own. */
  private @Nullable Path startedFrom;

  private boolean stopped;

  private EmbeddedMonitor(
      LiveSettings settings,
      StateFolder state,
      @Nullable Path savepoint,
      @Nullable InetSocketAddress metrics) {
    Configuration flink = configuration(settings);
    KafkaConnection kafka = settings.kafka();
    this.settings = settings;
    this.state = state;
    input =
        String.join(", ", kafka.topics().poses().stream().sorted().toList())
            + " in the Kafka cluster "
            + kafka.clusterId();
    if (savepoint != null && !settings.trustOffsets()) {
      StateFolder.requireSameCluster(savepoint, kafka.clusterId());
    }
    resumedFrom =
        savepoint != null
            ? savepoint
            : state.newest(settings.trustOffsets() ? null : input).orElse(null);
    kafka.createTopics();
    Path run = state.begin(input);
    cluster = startCluster(flink, state.scratch(), metrics);
    board = new Handover<>(new StatusBoard());
    try {
      job = new LocalJob(cluster, settings, run, board);
      launch(job, resumedFrom);
      job.awaitRunning(resumedFrom);
      // The first heartbeat is due from now, however long the start took.
      board().restarted();
    } catch (RuntimeException e) {
      cluster.closeAsync().join();
      board.close();
      throw e;
    }
    broker = new BrokerWatch(kafka);
  }

  /** Creates missing topics, resumes from what is in {@code state}, and returns once it runs. */
  public static EmbeddedMonitor start(LiveSettings settings, Path state) {
    return start(settings, state, null, null);
  }

  /**
   * The same, with more choices.
   *
   * @param savepoint what to start from, whatever {@code state} holds
   * @param metrics where Prometheus can scrape
   */
  public static EmbeddedMonitor start(
      LiveSettings settings,
      Path state,
      @Nullable Path savepoint,
      @Nullable InetSocketAddress metrics) {
    if (savepoint != null && !StateFolder.isComplete(savepoint)) {
      throw new UnusableInputException(
          "--from-savepoint: " + savepoint + " is not a folder with a _metadata file in it");
    }
    StateFolder folder = StateFolder.open(state);
    try {
      return new EmbeddedMonitor(settings, folder, savepoint, metrics);
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  /** The settings of a cluster in this process for the job, short of its ports and folders. */
  public static Configuration configuration(LiveSettings settings) {
    Configuration flink = LiveJob.configuration(settings, new Configuration());
    LocalFlink.checkParallelism(flink.get(CoreOptions.DEFAULT_PARALLELISM));
    flink.set(Topology.FIXED_PARALLELISM, true);
    return flink;
  }

  /** The checkpoint or savepoint that the monitor started from. */
  public Optional<Path> resumedFrom() {
    return Optional.ofNullable(resumedFrom);
  }

  /** The scene in use. */
  public Scene scene() {
    return settings.flow().scene();
  }

  StatusBoard board() {
    return board.get();
  }

  KafkaConnection kafka() {
    return settings.kafka();
  }

  /** Whether the job has stopped for good; {@link #trouble} then says why. */
  public boolean hasEnded() {
    return job.hasEnded();
  }

  /** What is wrong now: Kafka is away, the job is not running, or it cannot save its state. */
  public Optional<String> trouble() {
    if (!cluster.isRunning()) {
      return Optional.of("Flink has shut down");
    }
    state.dropOtherRuns();
    return broker.trouble().or(job.health()::trouble);
  }

  /** Takes a checkpoint now, and waits for it. */
  public void checkpoint() {
    job.checkpoint();
  }

  /**
   * Hands over to a job with another scene, through a savepoint. All that can be done beforehand
   * is, since alerts wait from the savepoint until the new job runs. Returns how long that was.
   *
   * @throws UnusableInputException if the old scene is still in use, with the reason
   */
  Duration changeScene(Scene scene) throws InterruptedException {
    LiveSettings changed = settings.withScene(scene);
    Path run = state.begin(input);
    LocalJob next = new LocalJob(cluster, changed, run, board);
    LocalJob fallback = new LocalJob(cluster, settings, run, board);
    long pausedAt = SteadyClock.millis();
    Path saved;
    try {
      saved = job.stop();
    } catch (ExecutionException e) {
      throw new UnusableInputException("no savepoint could be taken: " + JobHealth.describe(e), e);
    } catch (TimeoutException e) {
      job.cancel();
      saved = state.newestOf(job.run()).orElse(startedFrom);
    }
    try {
      launch(next, saved);
      next.awaitRunning(saved);
      settings = changed;
      return Duration.ofMillis(SteadyClock.millis() - pausedAt);
    } catch (UnusableInputException e) {
      launch(fallback, saved);
      throw e;
    }
  }

  /**
   * Stops with a savepoint, and without moving event time: open encounters stay open. Returns the
   * savepoint, or nothing if none could be taken, and the last checkpoint has to serve.
   */
  public Optional<Path> stop() {
    if (stopped) {
      return Optional.empty();
    }
    stopped = true;
    boolean interrupted = Thread.interrupted();
    try {
      return Optional.of(job.stop());
    } catch (ExecutionException | TimeoutException | IllegalStateException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      interrupted = true;
      return Optional.empty();
    } finally {
      try (state;
          broker;
          board) {
        cluster.closeAsync().join();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    stop();
  }

  private void launch(LocalJob next, @Nullable Path saved) {
    job = next;
    startedFrom = saved;
    state.running(next.run());
    board().restarted();
    next.submit(saved);
  }

  private static MiniCluster startCluster(
      Configuration flink, Path scratch, @Nullable InetSocketAddress metrics) {
    flink.set(CoreOptions.TMP_DIRS, scratch.toString());
    flink.set(WebOptions.TMP_DIR, scratch.toString());
    if (metrics != null) {
      MetricsEndpoint.configure(flink, metrics);
    }
    try {
      return LocalFlink.start(flink, flink.get(CoreOptions.DEFAULT_PARALLELISM));
    } catch (Exception e) {
      // Flink wraps the failure to unpack its own jars.
      if (ExceptionUtils.findThrowable(e, IOException.class)
          .filter(cause -> !(cause instanceof SocketException))
          .isPresent()) {
        throw new UnusableInputException(
            "--state: cannot use " + scratch.getParent() + ": " + JobHealth.describe(e), e);
      }
      throw new IllegalStateException("Flink did not start: " + JobHealth.describe(e), e);
    }
  }
}
