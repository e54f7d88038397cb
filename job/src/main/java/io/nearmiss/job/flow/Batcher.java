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
 * Gathers records by key group. A shuffle costs far more for each record than for each byte, and a
 * stage is quicker on few states at a time. It holds nothing back past a watermark or a checkpoint.
 */
final class Batcher<T> extends AbstractStreamOperator<List<T>>
    implements OneInputStreamOperator<T, List<T>> {
  private static final long serialVersionUID = 1;
  private static final int FULL = 256;
  private static final long TICK_MILLIS = 2;

  /** While a tick brings this many records, the batches may grow for some more ticks. */
  private static final int BUSY = 512;

  private static final int MOST_TICKS = 10;

  private final KeySelector<T, ?> keyOf;
  private final int groups;

  private transient List<List<T>> byKeyGroup;
  private transient boolean timerSet;
  private transient int sinceTick;

  /** With {@link Topology#MAX_PARALLELISM} groups, they are Flink's own. */
  Batcher(KeySelector<T, ?> keyOf, int groups) {
    this.groups = groups;
    this.keyOf = keyOf;
  }

  @Override
  public void open() throws Exception {
    super.open();
    byKeyGroup = new ArrayList<>();
    while (byKeyGroup.size() < groups) {
      byKeyGroup.add(new ArrayList<>());
    }
  }

  @Override
  public void processElement(StreamRecord<T> element) throws Exception {
    T record = element.getValue();
    List<T> batch =
        byKeyGroup.get(KeyGroupRangeAssignment.assignToKeyGroup(keyOf.getKey(record), groups));
    batch.add(record);
    sinceTick++;
    if (batch.size() == FULL) {
      send(batch);
    } else if (!timerSet) {
      awaitTick(1);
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

  private void awaitTick(int tick) {
    timerSet = true;
    sinceTick = 0;
    var clock = getProcessingTimeService();
    var unused =
        clock.registerTimer(
            clock.getCurrentProcessingTime() + TICK_MILLIS,
            time -> {
              if (sinceTick >= BUSY && tick < MOST_TICKS) {
                awaitTick(tick + 1);
              } else {
                timerSet = false;
                sendAll();
              }
            });
  }

  private void sendAll() {
    for (List<T> batch : byKeyGroup) {
      if (!batch.isEmpty()) {
        send(batch);
      }
    }
  }

  /** The next operator writes or uses a batch at once, and keeps no hold of the list. */
  private void send(List<T> batch) {
    output.collect(new StreamRecord<>(batch));
    batch.clear();
  }
}
