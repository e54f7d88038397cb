package io.nearmiss.core.stage;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The three stages with no Flink. It starts at once, and saves nothing. The second stage, which is
 * most of the work, is shared among threads by cell. Output comes on the caller's thread, some way
 * behind the input.
 */
public final class LocalPipeline implements AutoCloseable {
  /** The first stage is on one thread, and cannot keep more than this busy. */
  private static final int MOST_WORKERS = 3;

  /** A batch of sweeps goes to the second stage when it is this large. */
  private static final int FULL_BATCH = 1 << 14;

  /** A small fleet's goes sooner, so that its cells do not fill with old sweeps. */
  private static final int SMALL_BATCH = 1 << 10;

  private static final long SMALL_BATCH_MILLIS = 1000;

  private final Tallies tallies = new Tallies();
  private final LocalStage<String, Reading, Track, CellSweep> track;
  private final List<DetectWorker> workers;
  private final LocalStage<String, Span, PairHistory, Event> encounter;
  private final StageOutput<Span> spans;
  private int gathered;
  private long watermark = Long.MIN_VALUE;

  /** The watermark at the end of the batch that the workers have. */
  private long batchedTo = Long.MIN_VALUE;

  public LocalPipeline(FlowSettings settings, StageOutput<Event> output) {
    int threads = Math.min(MOST_WORKERS, Runtime.getRuntime().availableProcessors());
    workers = Stream.generate(() -> new DetectWorker(settings)).limit(threads).toList();
    encounter = new LocalStage<>(EncounterStage::new, Span::pair, settings, output, tallies);
    spans = output.emittingTo(encounter::accept);
    track =
        new LocalStage<>(
            TrackStage::new, Reading::trackKey, settings, output.emittingTo(this::gather), tallies);
  }

  /** Takes a reading that has been through admission. */
  public void accept(Reading reading) {
    track.accept(reading);
    if (gathered >= FULL_BATCH) {
      sendBatch();
    }
  }

  /** Promises that no more poses will come from this millisecond or before. */
  public void advance(long millis) {
    track.advance(millis);
    watermark = millis;
    if (gathered >= SMALL_BATCH && watermark >= batchedTo + SMALL_BATCH_MILLIS) {
      sendBatch();
    }
  }

  /** Gives all that follows from the input so far. */
  public void flush() {
    sendBatch();
    workers.forEach(worker -> worker.collect(spans));
    encounter.advance(watermark);
  }

  /** Ends the input, and returns the stages' counts. */
  public Map<Tally, Long> finish() {
    advance(Long.MAX_VALUE);
    flush();
    Map<Tally, Long> totals = tallies.totals();
    for (DetectWorker worker : workers) {
      worker.tallies.totals().forEach((tally, count) -> totals.merge(tally, count, Long::sum));
    }
    return totals;
  }

  @Override
  public void close() {
    workers.forEach(DetectWorker::close);
  }

  private void gather(CellSweep sweep) {
    // Neighbouring cells have numbers that differ in a pattern, which the multiplication hides.
    workers.get((int) ((sweep.cell() * 0x9E3779B97F4A7C15L) >>> 40) % workers.size()).gather(sweep);
    gathered++;
  }

  /** Each worker starts again as soon as it is collected, and the watermark follows them all. */
  private void sendBatch() {
    for (DetectWorker worker : workers) {
      worker.collect(spans);
      worker.start(watermark);
    }
    encounter.advance(batchedTo);
    batchedTo = watermark;
    gathered = 0;
  }
}
