package io.nearmiss.job.flow;

import io.nearmiss.core.stage.Format;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.jspecify.annotations.Nullable;

/**
 * Gathers records into batches, each for a range of key groups, and gives each with one of its
 * keys. A shuffle costs far more for each record than for each byte, and a stage is quicker on few
 * states at a time. It holds nothing back past a watermark or a checkpoint.
 */
final class Batcher<K, T> extends AbstractStreamOperator<Tuple2<K, Either<byte[], List<T>>>>
    implements OneInputStreamOperator<T, Tuple2<K, Either<byte[], List<T>>>> {
  private static final long serialVersionUID = 1;

  private static final long TICK_MILLIS = 2;

  /** While a tick brings this many records, the batches may grow for some more ticks. */
  private static final int BUSY = 512;

  private static final int MOST_TICKS = 25;

  /** The batch for one range. Its key is null while it is empty. */
  private final class Range {
    final Batch<T> batch = chained ? new Batch.Plain<>() : new Batch.Packed<>(serializer.format());
    @Nullable K key;
  }

  private final KeySelector<T, K> keyOf;
  private final FormatSerializer<T> serializer;
  private final int rangeCount;
  private final boolean chained;

  private transient List<Range> ranges;
  private transient boolean timerSet;
  private transient int sinceTick;

  /** The key groups are divided into ranges as Flink would divide them among so many instances. */
  Batcher(KeySelector<T, K> keyOf, Format<T> format, int rangeCount, boolean chained) {
    this.keyOf = keyOf;
    this.serializer = new FormatSerializer<>(format);
    this.rangeCount = rangeCount;
    this.chained = chained;
  }

  @Override
  public void open() throws Exception {
    super.open();
    ranges = Stream.generate(() -> new Range()).limit(rangeCount).toList();
  }

  @Override
  public void processElement(StreamRecord<T> element) throws Exception {
    T record = element.getValue();
    K key = keyOf.getKey(record);
    Range range =
        ranges.get(
            KeyGroupRangeAssignment.assignKeyToParallelOperator(
                key, Topology.MAX_PARALLELISM, rangeCount));
    if (range.key == null) {
      range.key = key;
    }
    sinceTick++;
    if (range.batch.add(record)) {
      send(range);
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
    for (Range range : ranges) {
      if (range.key != null) {
        send(range);
      }
    }
  }

  private void send(Range range) {
    output.collect(new StreamRecord<>(Tuple2.of(range.key, range.batch.take())));
    range.key = null;
  }
}
