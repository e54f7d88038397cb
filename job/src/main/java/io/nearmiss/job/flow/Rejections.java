package io.nearmiss.job.flow;

import static java.util.Objects.requireNonNull;

import io.nearmiss.job.pose.Unusable;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import java.util.Map;
import org.apache.flink.metrics.Counter;
import org.apache.flink.util.OutputTag;

/** The side output for unusable records, and their count by reason. */
final class Rejections {
  static final OutputTag<Rejection> TAG = new OutputTag<>("rejections", FlowTypes.REJECTION);

  private final Map<RejectionReason, Counter> byReason;

  Rejections(Meters meters) {
    byReason = meters.counters("posesRejected", "reason", RejectionReason.class);
  }

  Rejection count(Unusable unusable) {
    requireNonNull(byReason.get(unusable.reason())).inc();
    return unusable.toRejection();
  }
}
