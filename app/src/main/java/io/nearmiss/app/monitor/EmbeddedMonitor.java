package io.nearmiss.app.monitor;

import io.nearmiss.app.engine.LocalFlink;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveJob;
import io.nearmiss.job.live.LiveSettings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * The live job on a Flink cluster inside this process, with every port on loopback. After a failure
 * it restarts from its last checkpoint, for as long as it takes.
 */
public final class EmbeddedMonitor implements AutoCloseable {
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration SAVEPOINT_TIMEOUT = Duration.ofSeconds(30);

  private final StateFolder state;
  private final BrokerWatch broker;
  private final MiniCluster cluster;
  private final JobID job;
  private final Path run;
  private final @Nullable Path resumedFrom;
  private boolean earlierRunsDropped;
  private boolean stopped;

  private EmbeddedMonitor(
      KafkaConnection kafka,
      StateFolder state,
      MiniCluster cluster,
      JobID job,
      Path run,
      @Nullable Path resumedFrom) {
    this.state = state;
    this.broker = new BrokerWatch(kafka);
    this.cluster = cluster;
    this.job = job;
    this.run = run;
    this.resumedFrom = resumedFrom;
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
    EmbeddedMonitor monitor;
    try {
      monitor = prepare(settings, folder, savepoint, metrics);
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
    try {
      monitor.awaitRunning();
      return monitor;
    } catch (RuntimeException e) {
      monitor.stopCluster();
      throw e;
    }
  }

  /** The settings of a cluster in this process for the job, short of its ports and folders. */
  public static Configuration configuration(LiveSettings settings) {
    Configuration flink = LiveJob.configuration(settings, new Configuration());
    int parallelism = flink.get(CoreOptions.DEFAULT_PARALLELISM);
    LocalFlink.checkParallelism(parallelism);
    return flink;
  }

  /** The checkpoint or savepoint that the job started from. */
  public Optional<Path> resumedFrom() {
    return Optional.ofNullable(resumedFrom);
  }

  /** Whether the job has stopped for good; {@link #trouble} then says why. */
  public boolean hasEnded() {
    return !cluster.isRunning() || await(cluster.getJobStatus(job)).isTerminalState();
  }

  /** What is wrong now: Kafka is away, the job is not running, or it cannot save its state. */
  public Optional<String> trouble() {
    if (!cluster.isRunning()) {
      return Optional.of("Flink has shut down");
    }
    earlierRunsDropped = earlierRunsDropped || state.dropEarlierRuns();
    return broker.trouble().or(health()::trouble);
  }

  /** Takes a checkpoint now, and waits for it. */
  public void checkpoint() {
    await(cluster.triggerCheckpoint(job));
  }

  /**
   * Stops with a savepoint, and without moving event time: open encounters stay open. Returns the
   * savepoint, or nothing if none could be taken, and the last checkpoint has to serve.
   */
  public Optional<Path> stop() {
    if (stopped) {
      return Optional.empty();
    }
    boolean interrupted = Thread.interrupted();
    try {
      String saved =
          cluster
              .stopWithSavepoint(job, flinkPath(run), false, SavepointFormatType.CANONICAL)
              .get(SAVEPOINT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
      return Optional.of(run.resolve(new org.apache.flink.core.fs.Path(saved).getName()));
    } catch (ExecutionException | TimeoutException | IllegalStateException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      interrupted = true;
      return Optional.empty();
    } finally {
      stopCluster();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    stop();
  }

  private static EmbeddedMonitor prepare(
      LiveSettings settings,
      StateFolder folder,
      @Nullable Path savepoint,
      @Nullable InetSocketAddress metrics) {
    Configuration flink = configuration(settings);
    KafkaConnection kafka = settings.kafka();
    String input =
        String.join(", ", kafka.topics().poses().stream().sorted().toList())
            + " in the Kafka cluster "
            + kafka.clusterId();
    Path resumeFrom = savepoint != null ? savepoint : folder.newest(input).orElse(null);
    kafka.createTopics();

    Path run = folder.begin(input);
    flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, flinkPath(run));
    flink.set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, false);
    flink.set(CoreOptions.TMP_DIRS, folder.scratch().toString());
    flink.set(WebOptions.TMP_DIR, folder.scratch().toString());
    if (resumeFrom != null) {
      flink.set(StateRecoveryOptions.SAVEPOINT_PATH, flinkPath(resumeFrom));
    }
    if (metrics != null) {
      MetricsEndpoint.configure(flink, metrics);
    }

    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(flink);
    LiveJob.assemble(environment, settings);
    JobGraph graph = environment.getStreamGraph().getJobGraph();
    MiniCluster cluster = null;
    try {
      cluster = LocalFlink.start(flink, environment.getParallelism());
      await(cluster.submitJob(graph));
      return new EmbeddedMonitor(kafka, folder, cluster, graph.getJobID(), run, resumeFrom);
    } catch (Exception e) {
      if (cluster != null) {
        cluster.closeAsync().join();
      }
      throw new IllegalStateException("Flink did not start: " + JobHealth.describe(e), e);
    }
  }

  private void awaitRunning() {
    while (true) {
      JobHealth health = health();
      if (health.isRunning()) {
        return;
      }
      if (health.hasFailed()) {
        throw new UnusableInputException(
            resumedFrom == null
                ? "the monitor could not start: " + health.failure()
                : "the monitor could not resume from %s: %s"
                    .formatted(resumedFrom, health.failure()));
      }
      await(new CompletableFuture<String>().completeOnTimeout("", 50, TimeUnit.MILLISECONDS));
    }
  }

  private JobHealth health() {
    return new JobHealth(await(cluster.getExecutionGraph(job)));
  }

  private void stopCluster() {
    stopped = true;
    try (state;
        broker) {
      cluster.closeAsync().join();
    }
  }

  /** Flink takes the text as it is, and would not undo a URI's escapes. */
  private static String flinkPath(Path path) {
    return org.apache.flink.core.fs.Path.fromLocalFile(path.toAbsolutePath().toFile()).toString();
  }

  /** An interrupt is left for the caller, since every answer here is quick. */
  private static <T> T await(CompletableFuture<T> answer) {
    return answer.copy().orTimeout(ANSWER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
