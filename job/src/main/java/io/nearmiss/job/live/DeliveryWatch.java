package io.nearmiss.job.live;

import io.nearmiss.schemas.Event;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Stands beside the event sink, on its thread. It passes on the last stage's watermarks, and keeps
 * giving its instance's number and how many milliseconds the oldest event has waited for the
 * broker.
 */
final class DeliveryWatch extends AbstractStreamOperator<Tuple2<Integer, Long>>
    implements OneInputStreamOperator<Event, Tuple2<Integer, Long>> {
  private static final long serialVersionUID = 1;
  private static final long MILLIS_BETWEEN_LOOKS = 100;

  private final String topic;

  DeliveryWatch(String topic) {
    this.topic = topic;
  }

  @Override
  public void open() throws Exception {
    super.open();
    // Flink cancels the timer when the task ends.
    var unused =
        getProcessingTimeService()
            .scheduleWithFixedDelay(time -> look(), MILLIS_BETWEEN_LOOKS, MILLIS_BETWEEN_LOOKS);
  }

  @Override
  public void processElement(StreamRecord<Event> element) {}

  private void look() {
    int instance = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    output.collect(new StreamRecord<>(Tuple2.of(instance, Deliveries.longestWait(topic))));
  }
}
