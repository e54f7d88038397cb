package io.nearmiss.app.replay;

import io.nearmiss.app.engine.Handover;
import io.nearmiss.core.pose.Reading;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PacedReadings} as a Flink source with one reader. It has no splits and no checkpoints.
 */
final class RecordingSource implements Source<Reading, SourceSplit, Boolean> {
  private static final long serialVersionUID = 1;

  private final Handover<PacedReadings> paced;

  RecordingSource(Handover<PacedReadings> paced) {
    this.paced = paced;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<Reading, SourceSplit> createReader(SourceReaderContext context) {
    return new Reader(paced.get());
  }

  @Override
  public SplitEnumerator<SourceSplit, Boolean> createEnumerator(
      SplitEnumeratorContext<SourceSplit> context) {
    return new NoSplits();
  }

  @Override
  public SplitEnumerator<SourceSplit, Boolean> restoreEnumerator(
      SplitEnumeratorContext<SourceSplit> context, Boolean checkpoint) {
    throw notResumable();
  }

  @Override
  public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
    return new NeverStored<>();
  }

  @Override
  public SimpleVersionedSerializer<Boolean> getEnumeratorCheckpointSerializer() {
    return new NeverStored<>();
  }

  private static UnsupportedOperationException notResumable() {
    return new UnsupportedOperationException("a replay takes no checkpoints");
  }

  private record Reader(PacedReadings paced) implements SourceReader<Reading, SourceSplit> {
    @Override
    public InputStatus pollNext(ReaderOutput<Reading> output) {
      return paced.play(output::collect, time -> output.emitWatermark(new Watermark(time)))
          ? InputStatus.MORE_AVAILABLE
          : InputStatus.END_OF_INPUT;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public List<SourceSplit> snapshotState(long checkpoint) {
      throw notResumable();
    }

    @Override
    public void start() {}

    @Override
    public void addSplits(List<SourceSplit> splits) {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}
  }

  private static final class NoSplits implements SplitEnumerator<SourceSplit, Boolean> {
    @Override
    public Boolean snapshotState(long checkpoint) {
      throw notResumable();
    }

    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public void close() {}
  }

  private static final class NeverStored<T> implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(T value) {
      throw notResumable();
    }

    @Override
    public T deserialize(int version, byte[] bytes) {
      throw notResumable();
    }
  }
}
