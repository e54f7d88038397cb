package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.stage.Tally;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.job.live.LiveJob;
import io.nearmiss.job.live.LiveSettings;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Flink's ceiling: the monitor's source, decoding, three keyed shuffles and checkpoints, with no
 * state, no timers and no work. After the first shuffle it carries only the bare pose.
 */
final class Baseline {
  private static final RecordSource NOWHERE = RecordSource.inFile("", 0);

  private Baseline() {}

  static void assemble(StreamExecutionEnvironment environment, LiveSettings settings) {
    LiveJob.readings(environment, settings)
        .map(reading -> (ReceivedPose) reading, FlowTypes.POSE)
        .uid("sift")
        .keyBy(ReceivedPose::body, Types.STRING)
        .map(pose -> pose.withSource(NOWHERE), FlowTypes.POSE)
        .uid("by-body")
        .keyBy(pose -> 256 * Math.round(pose.x() / 32) + Math.round(pose.y() / 32), Types.LONG)
        .map(pose -> pose, FlowTypes.POSE)
        .uid("by-cell")
        .keyBy(ReceivedPose::body, Types.STRING)
        .filter(new CountAndDrop())
        .uid("by-pair");
  }

  private static final class CountAndDrop extends RichFilterFunction<ReceivedPose> {
    private static final long serialVersionUID = 1;
    private transient Counter used;

    @Override
    public void open(OpenContext context) {
      used = getRuntimeContext().getMetricGroup().counter(Tally.POSES_USED.metric());
    }

    @Override
    public boolean filter(ReceivedPose pose) {
      used.inc();
      return false;
    }
  }
}
