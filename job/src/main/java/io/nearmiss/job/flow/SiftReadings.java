package io.nearmiss.job.flow;

import io.nearmiss.job.pose.Reading;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.pose.Unusable;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** Parts the poses from the records that gave none. */
final class SiftReadings extends ProcessFunction<Reading, ReceivedPose> {
  private static final long serialVersionUID = 1;

  private transient Rejections rejections;

  @Override
  public void open(OpenContext context) {
    rejections = new Rejections(new Meters(getRuntimeContext()));
  }

  @Override
  public void processElement(Reading reading, Context context, Collector<ReceivedPose> out) {
    if (reading instanceof ReceivedPose pose) {
      out.collect(pose);
    } else if (reading instanceof Unusable unusable) {
      context.output(Rejections.TAG, rejections.count(unusable));
    }
  }
}
