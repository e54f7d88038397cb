package io.nearmiss.job.source;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.job.kafka.KafkaConnection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.jspecify.annotations.Nullable;

/** The connector's enumerator, which also keeps the {@link FleetProgress} of all the readers. */
final class WatermarkEnumerator
    implements SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> {
  private static final long MILLIS_BETWEEN_REQUESTS = 100;

  /** From a reader. */
  record Question(List<PartitionReport> reports) implements SourceEvent {}

  /** To a reader, once for each question. */
  record Answer(long fleetTime, ReaderReport.Lag lag) implements SourceEvent {}

  private record Request(CompletableFuture<EndOffsets.Ends> ends, long askedAt, long newestThen) {}

  private final SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> splits;
  private final SplitEnumeratorContext<KafkaPartitionSplit> context;
  private final KafkaConnection kafka;
  private final long patience;
  private FleetProgress progress;
  private @Nullable EndOffsets broker;
  private @Nullable Request request;
  private long nextRequestAt = SteadyClock.millis();

  WatermarkEnumerator(
      SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> splits,
      SplitEnumeratorContext<KafkaPartitionSplit> context,
      KafkaConnection kafka,
      long patience) {
    this.splits = splits;
    this.context = context;
    this.kafka = kafka;
    this.patience = patience;
    this.progress = new FleetProgress(patience, SteadyClock.millis());
  }

  @Override
  public void start() {
    splits.start();
    broker = new EndOffsets(kafka);
  }

  /** A reader that joins has gone back to a checkpoint, so what was reported no longer holds. */
  @Override
  public void addReader(int subtask) {
    progress = new FleetProgress(patience, SteadyClock.millis());
    request = null;
    splits.addReader(subtask);
  }

  @Override
  public void handleSourceEvent(int subtask, SourceEvent event) {
    if (!(event instanceof Question question)
        || !context.registeredReaders().containsKey(subtask)) {
      return;
    }
    long now = SteadyClock.millis();
    question.reports().stream()
        // Saved state may hold partitions of topics that are no longer the monitor's.
        .filter(each -> kafka.topics().poses().contains(each.partition().topic()))
        .forEach(progress::report);
    takeEnds(now);
    Answer answer = progress.answer(now, System.currentTimeMillis());
    context.sendEventToSourceReader(subtask, answer);
    if (request == null && broker != null && now >= nextRequestAt) {
      boolean behind = answer.lag().millis() >= Backlog.NOTABLE_MILLIS;
      request = new Request(broker.request(behind), now, answer.lag().newest());
      nextRequestAt = now + MILLIS_BETWEEN_REQUESTS;
    }
  }

  /** After a failed request event time waits, as it should while the broker is away. */
  private void takeEnds(long now) {
    if (request != null && request.ends().isDone()) {
      try {
        progress.ends(request.ends().join(), request.askedAt(), request.newestThen(), now);
      } catch (CompletionException e) {
        progress.endsUnknown(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()));
      }
      request = null;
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
}
