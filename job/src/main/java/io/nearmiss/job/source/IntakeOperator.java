package io.nearmiss.job.source;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.schemas.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.apache.flink.util.OutputTag;

/**
 * Parts the source's readings from its reports, and keeps what the source must remember beside the
 * connector's offsets: which topics those belong to, and the fleet's time at them. The names of the
 * states are stored in checkpoints, and can never change.
 */
final class IntakeOperator extends AbstractStreamOperator<Reading>
    implements OneInputStreamOperator<Either<Reading, ReaderReport>, Reading> {
  private static final long serialVersionUID = 1;

  static final OutputTag<ReaderReport> REPORTS =
      new OutputTag<>("reports", TypeInformation.of(ReaderReport.class));
  static final OutputTag<Status> MISSED = new OutputTag<>("missed", FlowTypes.STATUS);

  private final HashMap<String, String> inputIds;
  private final boolean trustOffsets;

  private transient ListState<String> savedIds;
  private transient ListState<Long> savedTimes;
  private transient ListState<Status> savedGaps;
  private transient StreamRecord<Reading> reused;
  private transient MissedPoses missed;
  private transient Counter recordsMissed;
  private transient long fleetTime;

  /**
   * {@code inputIds} has Kafka's id for the cluster and for each topic, by what messages call it.
   */
  IntakeOperator(Map<String, String> inputIds, boolean trustOffsets) {
    this.inputIds = new HashMap<>(inputIds);
    this.trustOffsets = trustOffsets;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    var store = context.getOperatorStateStore();
    savedIds =
        store.getUnionListState(new ListStateDescriptor<>("input", StringSerializer.INSTANCE));
    savedTimes =
        store.getUnionListState(new ListStateDescriptor<>("time", LongSerializer.INSTANCE));
    savedGaps = store.getListState(new ListStateDescriptor<>("gaps", FlowTypes.STATUS));

    savedIds.get().forEach(this::requireSameInput);
    fleetTime = ReaderReport.NEVER;
    savedTimes.get().forEach(time -> fleetTime = Math.max(fleetTime, time));
    missed =
        new MissedPoses(
            savedGaps.get(), status -> output.collect(MISSED, new StreamRecord<>(status)));
    recordsMissed = getMetricGroup().addGroup("nearmiss").counter("recordsMissed");
    reused = new StreamRecord<>(null);
  }

  @Override
  public void processElement(StreamRecord<Either<Reading, ReaderReport>> element) {
    Either<Reading, ReaderReport> either = element.getValue();
    if (either.isLeft()) {
      missed.read(either.left());
      output.collect(reused.replace(either.left()));
      return;
    }
    ReaderReport report = either.right();
    // A gap starts from the time before this report, which may already have moved past it.
    for (ReaderReport.Gap gap : report.gaps()) {
      missed.found(gap, fleetTime);
      recordsMissed.inc(Math.max(0, gap.to() - gap.from()));
    }
    missed.reported(report, System.currentTimeMillis());
    fleetTime = Math.max(fleetTime, report.fleetTime());
    output.collect(REPORTS, new StreamRecord<>(report.withFleetTime(fleetTime)));
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    savedIds.clear();
    if (getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0) {
      for (Map.Entry<String, String> each : inputIds.entrySet()) {
        savedIds.add(each.getKey() + "=" + each.getValue());
      }
    }
    savedTimes.update(List.of(fleetTime));
    savedGaps.update(missed.pending());
  }

  /** Offsets into other topics would pass over poses without a word. */
  private void requireSameInput(String saved) {
    String name = saved.substring(0, saved.indexOf('='));
    String id = saved.substring(name.length() + 1);
    if (!trustOffsets && !id.equals(inputIds.getOrDefault(name, id))) {
      throw new SuppressRestartsException(
          new UnusableInputException(
              "%s is not the one that this state was saved from, so poses would be passed over. Start with no saved state, or give --trust-offsets if it is a copy with the same offsets"
                  .formatted(name)));
    }
  }
}
