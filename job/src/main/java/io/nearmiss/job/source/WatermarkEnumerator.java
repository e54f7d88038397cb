package io.nearmiss.job.source;

import io.nearmiss.job.kafka.KafkaConnection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The connector's enumerator, which also keeps the {@link FleetClock} for all the readers. */
final class WatermarkEnumerator
    implements SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> {
  private static final long MILLIS_BETWEEN_REQUESTS = 100;

  /** From a reader. */
  record Report(List<PartitionReport> reports) implements SourceEvent {}

  /** To a reader, once for each report. */
  record Answer(long fleetTime) implements SourceEvent {}

  private record Request(CompletableFuture<Map<TopicPartition, Long>> ends, long newestThen) {}

  private final SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> splits;
  private final SplitEnumeratorContext<KafkaPartitionSplit> context;
  private final KafkaConnection kafka;
  private final long patience;
  private FleetClock clock;
  private @Nullable EndOffsets broker;
  private @Nullable Request request;
  private long nextRequestAt = now();

  WatermarkEnumerator(
      SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> splits,
      SplitEnumeratorContext<KafkaPartitionSplit> context,
      KafkaConnection kafka,
      long patience) {
    this.splits = splits;
    this.context = context;
    this.kafka = kafka;
    this.patience = patience;
    this.clock = new FleetClock(patience, now());
  }

  @Override
  public void start() {
    splits.start();
    broker = new EndOffsets(kafka);
  }

  /** A reader that joins has gone back to a checkpoint, so what was reported no longer holds. */
  @Override
  public void addReader(int subtask) {
    clock = new FleetClock(patience, now());
    request = null;
    splits.addReader(subtask);
  }

  @Override
  public void handleSourceEvent(int subtask, SourceEvent event) {
    if (!(event instanceof Report report) || !context.registeredReaders().containsKey(subtask)) {
      return;
    }
    long now = now();
    report.reports().stream()
        // Saved state may hold partitions of topics that are no longer the monitor's.
        .filter(each -> kafka.topics().poses().contains(each.partition().topic()))
        .forEach(clock::report);
    takeEnds(now);
    context.sendEventToSourceReader(subtask, new Answer(clock.advance(now)));
    askForEnds(now);
  }

  /** A failed request is dropped: event time then waits, as it should while the broker is away. */
  private void takeEnds(long now) {
    if (request != null && request.ends().isDone()) {
      if (!request.ends().isCompletedExceptionally()) {
        clock.ends(request.ends().join(), request.newestThen(), now);
      }
      request = null;
    }
  }

  private void askForEnds(long now) {
    if (request == null && broker != null && now >= nextRequestAt) {
      request = new Request(broker.request(), clock.newest());
      nextRequestAt = now + MILLIS_BETWEEN_REQUESTS;
    }
  }

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {
    splits.handleSplitRequest(subtask, host);
  }

  @Override
  public void addSplitsBack(List<KafkaPartitionSplit> returned, int subtask) {
    splits.addSplitsBack(returned, subtask);
  }

  @Override
  public KafkaSourceEnumState snapshotState(long checkpoint) throws Exception {
    return splits.snapshotState(checkpoint);
  }

  @Override
  public void close() throws IOException {
    if (broker != null) {
      broker.close();
    }
    splits.close();
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }
}
