package io.nearmiss.job.connector;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.connector.base.source.reader.synchronization.FutureCompletingBlockingQueue;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;
import org.apache.flink.connector.kafka.source.reader.fetcher.KafkaSourceFetcherManager;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The connector's reader, for a subclass that must know how far each partition has been read. Every
 * call to the {@link Handler} is made on the task's thread, in the order of the partition.
 */
public abstract class PartitionReader<T> extends KafkaSourceReader<T> {
  /** What the records themselves do not tell. */
  public interface Progress {
    /** Every record before these offsets has been handled. */
    void reached(Map<TopicPartition, Long> positions);

    /**
     * The partition no longer has the offset {@code from}, and goes on at its oldest, {@code to}.
     * {@link PartitionReader#pollNext} is called again before the saved offset moves.
     */
    void skipped(TopicPartition partition, long from, long to);
  }

  /** Turns records into the source's output. */
  public interface Handler<T> extends Progress {
    /** A run of one partition's records comes with the same {@code partition} object. */
    void handle(
        TopicPartition partition, ConsumerRecord<byte[], byte[]> read, SourceOutput<T> output);
  }

  private final Offsets<T> offsets;

  protected PartitionReader(
      Properties properties, SourceReaderContext context, Handler<T> handler) {
    this(
        properties,
        context,
        new Offsets<>(handler),
        new PositionedSplitReader.Metrics(context.metricGroup()));
  }

  private PartitionReader(
      Properties properties,
      SourceReaderContext context,
      Offsets<T> offsets,
      PositionedSplitReader.Metrics metrics) {
    this(
        properties,
        context,
        offsets,
        metrics,
        new KafkaSourceFetcherManager(
            new FutureCompletingBlockingQueue<>(),
            () -> new PositionedSplitReader(properties, context, metrics, offsets),
            finished -> {}));
  }

  private PartitionReader(
      Properties properties,
      SourceReaderContext context,
      Offsets<T> offsets,
      PositionedSplitReader.Metrics metrics,
      KafkaSourceFetcherManager fetchers) {
    super(
        fetchers.getQueue(),
        fetchers,
        offsets,
        ConfigurationUtils.createConfiguration(properties),
        context,
        metrics);
    this.offsets = offsets;
  }

  /** Has {@link #pollNext} called soon, even if there is no record. Any thread may call it. */
  protected final void wake() {
    splitFetcherManager.getQueue().notifyAvailable();
  }

  /** Stops and restarts the fetching of partitions, each named as by its {@code toString}. */
  protected final void pauseAndResume(List<String> pause, List<String> resume) {
    pauseOrResumeSplits(pause, resume);
  }

  @Override
  protected final KafkaPartitionSplitState initializedState(KafkaPartitionSplit split) {
    KafkaPartitionSplitState state = super.initializedState(split);
    offsets.states.put(split.getTopicPartition(), state);
    return state;
  }

  /** Keeps the offsets that a checkpoint saves. */
  private static final class Offsets<T>
      implements Progress,
          RecordEmitter<ConsumerRecord<byte[], byte[]>, T, KafkaPartitionSplitState> {
    private final Map<TopicPartition, KafkaPartitionSplitState> states = new HashMap<>();
    private final Handler<T> handler;

    Offsets(Handler<T> handler) {
      this.handler = handler;
    }

    @Override
    public void emitRecord(
        ConsumerRecord<byte[], byte[]> read,
        SourceOutput<T> output,
        KafkaPartitionSplitState state) {
      handler.handle(state.getTopicPartition(), read, output);
      state.setCurrentOffset(read.offset() + 1);
    }

    /**
     * The connector alone would save "the oldest record" for a partition that has given none, and a
     * restore could then not tell that some had been deleted.
     */
    @Override
    public void reached(Map<TopicPartition, Long> positions) {
      positions.forEach(
          (partition, position) ->
              requireNonNull(states.get(partition)).setCurrentOffset(position));
      handler.reached(positions);
    }

    @Override
    public void skipped(TopicPartition partition, long from, long to) {
      handler.skipped(partition, from, to);
    }
  }
}
