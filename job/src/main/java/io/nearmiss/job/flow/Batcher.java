package io.nearmiss.job.flow;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Gathers records that are bound for the same instance of the next stage, since a shuffle costs far
 * more for each record than for each byte. It holds nothing back past a watermark or a checkpoint.
 */
final class Batcher<T> extends AbstractStreamOperator<List<T>>
    implements OneInputStreamOperator<T, List<T>> {
  private static final long serialVersionUID = 1;
  private static final int FULL = 64;
  private static final long LONGEST_WAIT_MILLIS = 2;

  private final KeySelector<T, ?> keyOf;
  private final int laneCount;

  private transient List<List<T>> lanes;
  private transient boolean timerSet;

  /** Each lane is a range of key groups, and must lie within one instance of the next stage. */
  Batcher(KeySelector<T, ?> keyOf, int laneCount) {
    this.keyOf = keyOf;
    this.laneCount = laneCount;
  }

  @Override
  public void open() throws Exception {
    super.open();
    lanes = new ArrayList<>();
    while (lanes.size() < laneCount) {
      lanes.add(new ArrayList<>());
    }
  }

  @Override
  public void processElement(StreamRecord<T> element) throws Exception {
    T record = element.getValue();
    int lane =
        laneCount == 1
            ? 0
            : KeyGroupRangeAssignment.assignKeyToParallelOperator(
                keyOf.getKey(record), Topology.MAX_PARALLELISM, laneCount);
    List<T> batch = lanes.get(lane);
    batch.add(record);
    if (batch.size() == FULL) {
      send(lane);
    } else if (!timerSet) {
      timerSet = true;
      var clock = getProcessingTimeService();
      var unused =
          clock.registerTimer(
              clock.getCurrentProcessingTime() + LONGEST_WAIT_MILLIS,
              time -> {
                timerSet = false;
                sendAll();
              });
    }
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    sendAll();
    super.processWatermark(watermark);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    sendAll();
  }

  @Override
  public void finish() {
    sendAll();
  }

  private void sendAll() {
    for (int lane = 0; lane < laneCount; lane++) {
      if (!lanes.get(lane).isEmpty()) {
        send(lane);
      }
    }
  }

  private void send(int lane) {
    List<T> batch = lanes.get(lane);
    lanes.set(lane, new ArrayList<>(batch.size()));
    output.collect(new StreamRecord<>(batch));
  }
}
