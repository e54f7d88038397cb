package io.nearmiss.job.live;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.text.Micros;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Folds all that goes to the status topic into a {@link Coverage}, for metrics and a listener. */
final class CoverageOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<Status, Void> {
  private static final long serialVersionUID = 1;

  private static final List<StatusType> CAUSES =
      List.of(
          StatusType.LOST,
          StatusType.SILENT,
          StatusType.REJECTED,
          StatusType.SKEWED,
          StatusType.CROWDED,
          StatusType.SKIPPED,
          StatusType.UNPAIRED);

  /** Bodies leave for good, so a lost one counts only for this many microseconds. */
  private static final long MEMORY_OF_A_LOSS = 600_000_000;

  /** If more are lost between two heartbeats, as in a backlog, the count starts again. */
  private static final int MOST_LOSSES_AT_ONCE = 20_000;

  private final CoverageListener listener;
  private transient Coverage coverage;
  private transient ListState<Status> saved;
  private transient int losses;
  private transient volatile Map<StatusType, Long> unwatched;
  private transient volatile int notices;

  CoverageOperator(CoverageListener listener) {
    this.listener = listener;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    saved =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("lapses", FlowTypes.STATUS));
    coverage = new Coverage();
    saved.get().forEach(coverage::add);
    count();
    MetricGroup metrics = getMetricGroup().addGroup("nearmiss");
    for (StatusType cause : CAUSES) {
      metrics
          .addGroup("cause", cause.name())
          .gauge("bodiesUnwatched", () -> unwatched.getOrDefault(cause, 0L));
    }
    metrics.gauge("notices", () -> notices);
  }

  @Override
  public void processElement(StreamRecord<Status> element) {
    Status status = element.getValue();
    coverage.add(status);
    if (status.getType() == StatusType.HEARTBEAT || status.getType() == StatusType.STALLED) {
      Instant newest = status.getNewestPose();
      showAndForget(newest == null ? Long.MIN_VALUE : Micros.of(newest) - MEMORY_OF_A_LOSS);
    } else if (status.getType() == StatusType.LOST && ++losses > MOST_LOSSES_AT_ONCE) {
      showAndForget(Long.MAX_VALUE);
    }
  }

  /** These two are said only once. Notices are repeated, and state holds nothing of a lost body. */
  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    saved.update(
        coverage.lapses().stream()
            .filter(
                lapse -> lapse.cause() == StatusType.SILENT || lapse.cause() == StatusType.REJECTED)
            .map(Lapse::status)
            .toList());
  }

  private void showAndForget(long before) {
    count();
    listener.see(coverage);
    coverage.forgetBefore(before);
    losses = 0;
  }

  private void count() {
    unwatched =
        coverage.lapses().stream()
            .collect(Collectors.groupingBy(Lapse::cause, Collectors.counting()));
    notices = coverage.notices().size();
  }
}
