package io.nearmiss.job.connector;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * The connector's fetcher, which also tells where the consumer stood after each batch, and of
 * records that were deleted before they were read. Records' offsets alone would show neither: they
 * never reach the end of a partition that is empty or ends in a transaction's marker, and they have
 * holes wherever a transaction ended.
 */
final class PositionedSplitReader extends KafkaPartitionSplitReader {
  /** The connector shows its consumer to its metrics, and to nobody else. */
  static final class Metrics extends KafkaSourceReaderMetrics {
    private @Nullable KafkaConsumer<?, ?> consumer;

    Metrics(SourceReaderMetricGroup group) {
      super(group);
    }

    @Override
    public void registerNumBytesIn(KafkaConsumer<?, ?> consumer) {
      super.registerNumBytesIn(consumer);
      this.consumer = consumer;
    }
  }

  /** The task's thread calls {@link #recycle} once it has sent on the batch's last record. */
  private record Batch(RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> records, Runnable done)
      implements RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> {
    static Batch empty(Runnable done) {
      return new Batch(new RecordsBySplits<>(Map.of(), Set.of()), done);
    }

    @Override
    public @Nullable String nextSplit() {
      return records.nextSplit();
    }

    @Override
    public @Nullable ConsumerRecord<byte[], byte[]> nextRecordFromSplit() {
      return records.nextRecordFromSplit();
    }

    @Override
    public Set<String> finishedSplits() {
      return records.finishedSplits();
    }

    @Override
    public void recycle() {
      records.recycle();
      done.run();
    }
  }

  private final KafkaConsumer<?, ?> consumer;
  private final PartitionReader.Progress progress;

  PositionedSplitReader(
      Properties properties,
      SourceReaderContext context,
      Metrics metrics,
      PartitionReader.Progress progress) {
    super(withoutSilentReset(properties), context, metrics);
    this.consumer = requireNonNull(metrics.consumer);
    this.progress = progress;
  }

  @Override
  public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
    super.handleSplitsChanges(change);
    // The next fetch then returns at once, with the positions, even if there is nothing to read.
    wakeUp();
  }

  @Override
  public RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetch() throws IOException {
    RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> records;
    try {
      records = super.fetch();
    } catch (LogTruncationException e) {
      // A new leader lacks records that we have read, and writes others in their place.
      e.divergentOffsets().forEach(consumer::seek);
      Map<TopicPartition, Long> rest = new HashMap<>(e.offsetOutOfRangePartitions());
      rest.keySet().removeAll(e.divergentOffsets().keySet());
      return skipToOldest(rest);
    } catch (OffsetOutOfRangeException e) {
      return skipToOldest(e.offsetOutOfRangePartitions());
    }
    Map<TopicPartition, Long> positions = new HashMap<>();
    try {
      for (TopicPartition partition : consumer.assignment()) {
        positions.put(partition, consumer.position(partition, Duration.ZERO));
      }
    } catch (TimeoutException | WakeupException e) {
      // A position is being looked up afresh; a later batch will carry it.
    }
    return new Batch(records, () -> progress.reached(positions));
  }

  private Batch skipToOldest(Map<TopicPartition, Long> wanted) {
    Map<TopicPartition, Long> oldest;
    try {
      oldest = consumer.beginningOffsets(wanted.keySet());
    } catch (TimeoutException | WakeupException e) {
      return Batch.empty(() -> {}); // The next fetch fails in the same way.
    }
    oldest.forEach(consumer::seek);
    wakeUp();
    return Batch.empty(
        () ->
            oldest.forEach(
                (partition, to) ->
                    progress.skipped(partition, requireNonNull(wanted.get(partition)), to)));
  }

  private static Properties withoutSilentReset(Properties given) {
    Properties properties = new Properties();
    properties.putAll(given);
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    return properties;
  }
}
