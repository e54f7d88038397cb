package io.nearmiss.job.source;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.job.kafka.PoseDecoder;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.connector.base.source.reader.synchronization.FutureCompletingBlockingQueue;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;
import org.apache.flink.connector.kafka.source.reader.fetcher.KafkaSourceFetcherManager;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitState;
import org.apache.flink.core.io.InputStatus;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The connector's reader, which also reports its progress to the {@link WatermarkEnumerator} and
 * turns the answers into watermarks.
 *
 * <p>It asks, and asks only while it is polled, because Flink fails a job whose coordinator sends
 * an event to a task that has just stopped.
 */
final class PoseReader extends KafkaSourceReader<Reading> {
  private static final Executor BEFORE_NEXT_REPORT =
      CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

  private final PartitionProgress progress;
  private final long lateness;
  private volatile boolean reportDue = true;
  private boolean watermarkDue;
  private long fleetTime = PartitionReport.NEVER;

  private PoseReader(
      KafkaSourceFetcherManager fetchers,
      Emitter emitter,
      Properties properties,
      SourceReaderContext context,
      PositionedSplitReader.Metrics metrics,
      long lateness) {
    super(
        fetchers.getQueue(),
        fetchers,
        emitter,
        ConfigurationUtils.createConfiguration(properties),
        context,
        metrics);
    this.progress = emitter.progress;
    this.lateness = lateness;
  }

  static PoseReader create(
      Properties properties,
      SourceReaderContext context,
      PoseDecoder decoder,
      long lateness,
      long patience) {
    PartitionProgress progress = new PartitionProgress(patience);
    var metrics = new PositionedSplitReader.Metrics(context.metricGroup());
    var fetchers =
        new KafkaSourceFetcherManager(
            new FutureCompletingBlockingQueue<>(),
            () -> new PositionedSplitReader(properties, context, metrics, progress::reached),
            finished -> {});
    var emitter = new Emitter(decoder, progress, fetchers::pauseOrResumeSplits);
    return new PoseReader(fetchers, emitter, properties, context, metrics, lateness);
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Reading> output) throws Exception {
    if (watermarkDue) {
      watermarkDue = false;
      output.emitWatermark(new Watermark(fleetTime - lateness - 1));
    }
    if (reportDue) {
      reportDue = false;
      context.sendSourceEventToCoordinator(
          new WatermarkEnumerator.Report(progress.reports(System.currentTimeMillis())));
    }
    return super.pollNext(output);
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return reportDue || watermarkDue
        ? CompletableFuture.completedFuture(null)
        : super.isAvailable();
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    if (!(event instanceof WatermarkEnumerator.Answer answer)) {
      return;
    }
    if (answer.fleetTime() > fleetTime) {
      fleetTime = answer.fleetTime();
      progress.fleetReached(fleetTime);
      progress.pace(this::pauseOrResumeSplits);
      watermarkDue = true;
      wake();
    }
    BEFORE_NEXT_REPORT.execute(
        () -> {
          reportDue = true;
          wake();
        });
  }

  private void wake() {
    splitFetcherManager.getQueue().notifyAvailable();
  }

  private static final class Emitter
      implements RecordEmitter<ConsumerRecord<byte[], byte[]>, Reading, KafkaPartitionSplitState> {
    private final PoseDecoder decoder;
    private final PartitionProgress progress;
    private final PartitionProgress.Valve valve;
    private @Nullable KafkaPartitionSplitState split;
    private PartitionProgress.@Nullable Entry entry;

    Emitter(PoseDecoder decoder, PartitionProgress progress, PartitionProgress.Valve valve) {
      this.decoder = decoder;
      this.progress = progress;
      this.valve = valve;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It only saves a look-up within a run of records.
    public void emitRecord(
        ConsumerRecord<byte[], byte[]> read,
        SourceOutput<Reading> output,
        KafkaPartitionSplitState state) {
      if (entry == null || state != split) {
        split = state;
        entry = progress.of(state.getTopicPartition());
      }
      Reading reading = decoder.decode(read);
      output.collect(reading);
      state.setCurrentOffset(read.offset() + 1);
      if (entry.sent(read, reading)) {
        progress.pace(valve);
      }
    }
  }
}
