package io.nearmiss.app.monitor;

import io.nearmiss.app.engine.Handover;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.live.LiveJob;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.job.source.SteadyClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** One submission of the live job to a cluster in this process. */
final class LocalJob {
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration SAVEPOINT_TIMEOUT = Duration.ofSeconds(30);

  private final MiniCluster cluster;
  private final JobGraph graph;
  private final Path run;

  /** Builds the job, which saves its state in {@code run}, and does not yet submit it. */
  LocalJob(MiniCluster cluster, LiveSettings settings, Path run, Handover<StatusBoard> board) {
    Configuration flink = EmbeddedMonitor.configuration(settings);
    flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, flinkPath(run));
    flink.set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, false);
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(flink);
    LiveJob.assemble(
        environment, settings, coverage -> board.get().see(coverage, SteadyClock.millis()));
    this.cluster = cluster;
    this.graph = environment.getStreamGraph().getJobGraph();
    this.run = run;
  }

  Path run() {
    return run;
  }

  void submit(@Nullable Path saved) {
    if (saved != null) {
      graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(flinkPath(saved), false));
    }
    await(cluster.submitJob(graph));
  }

  /** Returns once every task runs. If one fails first, it cancels the job and throws the cause. */
  void awaitRunning(@Nullable Path saved) {
    for (JobHealth health = health(); !health.isRunning(); health = health()) {
      if (health.hasFailed()) {
        cancel();
        throw new UnusableInputException(
            saved == null
                ? "the monitor could not start: " + health.failure()
                : "the monitor could not resume from %s: %s".formatted(saved, health.failure()));
      }
      await(new CompletableFuture<String>().completeOnTimeout("", 20, TimeUnit.MILLISECONDS));
    }
  }

  JobHealth health() {
    return new JobHealth(await(cluster.getExecutionGraph(graph.getJobID())));
  }

  boolean hasEnded() {
    return !cluster.isRunning() || await(cluster.getJobStatus(graph.getJobID())).isTerminalState();
  }

  void checkpoint() {
    await(cluster.triggerCheckpoint(graph.getJobID()));
  }

  /**
   * Stops with a savepoint, and returns it. After an {@link ExecutionException} the job goes on;
   * after a timeout it may yet stop.
   */
  Path stop() throws ExecutionException, TimeoutException, InterruptedException {
    String saved =
        cluster
            .stopWithSavepoint(
                graph.getJobID(), flinkPath(run), false, SavepointFormatType.CANONICAL)
            .get(SAVEPOINT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    return run.resolve(new org.apache.flink.core.fs.Path(saved).getName());
  }

  /** Returns once the job has ended, however it did. */
  void cancel() {
    await(cluster.cancelJob(graph.getJobID()).exceptionally(alreadyEnded -> null));
    await(cluster.requestJobResult(graph.getJobID()));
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
