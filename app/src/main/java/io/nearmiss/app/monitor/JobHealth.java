package io.nearmiss.app.monitor;

import io.nearmiss.core.text.UnusableInputException;
import java.util.Optional;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.runtime.checkpoint.CheckpointStatsHistory;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.checkpoint.FailedCheckpointStats;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.executiongraph.ErrorInfo;

/** How the job is doing, read from Flink's picture of it at one moment. */
record JobHealth(AccessExecutionGraph graph) {
  Optional<String> trouble() {
    return isRunning() ? checkpointTrouble() : Optional.of(failure());
  }

  boolean hasFailed() {
    return graph.getFailureInfo() != null || graph.getState().isTerminalState();
  }

  boolean isRunning() {
    for (AccessExecutionVertex task : graph.getAllExecutionVertices()) {
      if (task.getExecutionState() != ExecutionState.RUNNING) {
        return false;
      }
    }
    return graph.getState() == JobStatus.RUNNING;
  }

  String failure() {
    ErrorInfo failure = graph.getFailureInfo();
    return failure == null
        ? "the job is " + graph.getState()
        : describe(failure.getException().deserializeError(JobHealth.class.getClassLoader()));
  }

  private Optional<String> checkpointTrouble() {
    CheckpointStatsSnapshot stats = graph.getCheckpointStatsSnapshot();
    CheckpointStatsHistory history = stats == null ? null : stats.getHistory();
    FailedCheckpointStats failed = history == null ? null : history.getLatestFailedCheckpoint();
    if (history == null || failed == null) {
      return Optional.empty();
    }
    CompletedCheckpointStats completed = history.getLatestCompletedCheckpoint();
    return completed != null && completed.getCheckpointId() > failed.getCheckpointId()
        ? Optional.empty()
        : Optional.of("the last checkpoint failed: " + failed.getFailureMessage());
  }

  /** Our own words if there are any in the chain of causes, else the root cause. */
  static String describe(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof UnusableInputException)) {
      cause = cause.getCause();
    }
    return cause instanceof UnusableInputException
        ? String.valueOf(cause.getMessage())
        : cause.toString();
  }
}
