package io.nearmiss.job.source;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.job.connector.PartitionReader;
import io.nearmiss.job.kafka.PoseDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.types.Either;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one reader's share of the pose topics. It reports its progress to the {@link
 * WatermarkEnumerator}, and turns the answers into watermarks and {@link ReaderReport}s.
 *
 * <p>It asks, and asks only while it is polled, because Flink fails a job whose coordinator sends
 * an event to a task that has just stopped.
 */
final class PoseReader extends PartitionReader<Either<Reading, ReaderReport>> {
  private static final Executor BEFORE_NEXT_QUESTION =
      CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);
  private static final long MILLIS_BETWEEN_REPORTS = 100;

  private final Decoding decoding;
  private final long lateness;
  private volatile boolean questionDue = true;
  private boolean watermarkDue;
  private boolean reportDue;
  private long fleetTime = PartitionReport.NEVER;
  private long askedAt = SteadyClock.millis();
  private long reportedAt = askedAt;
  private long lagAt = askedAt;
  private ReaderReport.Lag lag = new ReaderReport.Lag(0, false, "", PartitionReport.NEVER);

  PoseReader(
      Properties properties,
      SourceReaderContext context,
      PoseDecoder decoder,
      long lateness,
      long patience) {
    this(properties, context, new Decoding(decoder, new PartitionProgress(patience)), lateness);
  }

  private PoseReader(
      Properties properties, SourceReaderContext context, Decoding decoding, long lateness) {
    super(properties, context, decoding);
    this.decoding = decoding;
    this.lateness = lateness;
    decoding.valve = this::pauseAndResume;
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Either<Reading, ReaderReport>> output) throws Exception {
    if (watermarkDue) {
      watermarkDue = false;
      output.emitWatermark(new Watermark(watermark()));
    }
    if (reportDue || !decoding.gaps.isEmpty()) {
      reportDue = false;
      output.collect(Either.Right(report()));
    }
    if (questionDue) {
      questionDue = false;
      askedAt = SteadyClock.millis();
      context.sendSourceEventToCoordinator(
          new WatermarkEnumerator.Question(decoding.progress.reports(System.currentTimeMillis())));
    }
    return super.pollNext(output);
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return questionDue || watermarkDue || reportDue
        ? CompletableFuture.completedFuture(null)
        : super.isAvailable();
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    if (!(event instanceof WatermarkEnumerator.Answer answer)) {
      return;
    }
    lag = answer.lag();
    lagAt = askedAt;
    reportDue = SteadyClock.millis() - reportedAt >= MILLIS_BETWEEN_REPORTS;
    if (answer.fleetTime() > fleetTime) {
      fleetTime = answer.fleetTime();
      decoding.progress.fleetReached(fleetTime);
      decoding.progress.pace(decoding.valve);
      watermarkDue = true;
    }
    wake();
    BEFORE_NEXT_QUESTION.execute(
        () -> {
          questionDue = true;
          wake();
        });
  }

  private long watermark() {
    return fleetTime == PartitionReport.NEVER ? fleetTime : fleetTime - lateness - 1;
  }

  private ReaderReport report() {
    long now = SteadyClock.millis();
    ReaderReport report =
        new ReaderReport(
            context.getIndexOfSubtask(),
            now,
            decoding.poses,
            now - reportedAt,
            decoding.newest,
            fleetTime,
            watermark(),
            lag.plus(now - lagAt),
            new ArrayList<>(decoding.gaps));
    reportedAt = now;
    decoding.poses = 0;
    decoding.gaps.clear();
    return report;
  }

  /** What is done for each record, and what is counted for the next report. */
  private static final class Decoding implements Handler<Either<Reading, ReaderReport>> {
    private final PoseDecoder decoder;
    private final PartitionProgress progress;
    private final List<ReaderReport.Gap> gaps = new ArrayList<>();
    private PartitionProgress.Valve valve = (pause, resume) -> {};
    private @Nullable TopicPartition current;
    private PartitionProgress.@Nullable Entry entry;
    private long poses;
    private long newest = PartitionReport.NEVER;

    Decoding(PoseDecoder decoder, PartitionProgress progress) {
      this.decoder = decoder;
      this.progress = progress;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It only saves a look-up within a run of records.
    public void handle(
        TopicPartition partition,
        ConsumerRecord<byte[], byte[]> read,
        SourceOutput<Either<Reading, ReaderReport>> output) {
      if (entry == null || partition != current) {
        current = partition;
        entry = progress.of(partition);
      }
      Reading reading = decoder.decode(read);
      output.collect(Either.Left(reading));
      if (reading instanceof ReceivedPose pose) {
        poses++;
        newest = Math.max(newest, pose.time());
      }
      if (entry.sent(read, reading)) {
        progress.pace(valve);
      }
    }

    @Override
    public void reached(Map<TopicPartition, Long> positions) {
      progress.reached(positions);
    }

    @Override
    public void skipped(TopicPartition partition, long from, long to) {
      gaps.add(new ReaderReport.Gap(partition.topic(), partition.partition(), from, to));
    }
  }
}
