package io.nearmiss.job.flow;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.schemas.RejectionReason;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** Parts the poses from the records that gave none. */
final class SiftReadings extends ProcessFunction<Reading, ReceivedPose> {
  private static final long serialVersionUID = 1;

  private transient Consumer<RejectionReason> rejected;

  @Override
  public void open(OpenContext context) {
    rejected =
        new FlinkMetrics(getRuntimeContext())
            .counters("posesRejected", "reason", RejectionReason.class);
  }

  @Override
  public void processElement(Reading reading, Context context, Collector<ReceivedPose> out) {
    if (reading instanceof ReceivedPose pose) {
      out.collect(pose);
    } else if (reading instanceof Unusable unusable) {
      rejected.accept(unusable.reason());
      context.output(StageOperator.REJECTIONS, unusable.toRejection());
    }
  }
}
