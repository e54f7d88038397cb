package io.nearmiss.core.stage;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.pose.PoseBatch;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The three stages with no Flink. It starts at once, and saves nothing. The second stage is shared
 * by cell among the cores that the caller leaves free. Output comes on the caller's thread, some
 * way behind the input.
 */
public final class LocalPipeline implements AutoCloseable {
  /** The first stage is on one thread, and cannot keep more than this busy. */
  private static final int MOST_WORKERS = 3;

  /** A batch of sweeps goes to the second stage when it is this large. */
  private static final int FULL_BATCH = 1 << 14;

  /** A small fleet's goes sooner, so that its cells do not fill with old sweeps. */
  private static final int SMALL_BATCH = 1 << 10;

  private static final long SMALL_BATCH_MILLIS = 1000;

  /** The tracks of fewer bodies stay in the processor's cache, so their poses need not wait. */
  private static final int LARGE_FLEET = 1000;

  private final PoseBatch waiting = new PoseBatch();
  private final Tallies tallies = new Tallies();
  private final LocalStage<String, Reading, Track, CellSweep> track;
  private final List<DetectWorker> workers;
  private final LocalStage<String, Span, PairHistory, Event> encounter;
  private final StageOutput<Span> spans;
  private int gathered;

  /** The caller's watermark. The first stage gets it once no pose waits. */
  private long promised = Long.MIN_VALUE;

  private long watermark = Long.MIN_VALUE;

  /** The watermark at the end of the batch that the workers have. */
  private long batchedTo = Long.MIN_VALUE;

  public LocalPipeline(FlowSettings settings, StageOutput<Event> output) {
    int threads =
        Math.max(1, Math.min(MOST_WORKERS, Runtime.getRuntime().availableProcessors() - 1));
    workers = Stream.generate(() -> new DetectWorker(settings)).limit(threads).toList();
    encounter = new LocalStage<>(EncounterStage::new, Span::pair, settings, output, tallies);
    spans = output.emittingTo(encounter::accept);
    track =
        new LocalStage<>(
            TrackStage::new, Reading::trackKey, settings, output.emittingTo(this::gather), tallies);
  }

  /** Takes a reading that has been through admission. */
  public void accept(Reading reading) {
    if (reading instanceof ReceivedPose pose && track.states.size() >= LARGE_FLEET) {
      waiting.add(pose);
      if (waiting.isFull()) {
        catchUp();
      }
    } else {
      catchUp();
      track(reading);
    }
  }

  /** Promises that no more poses will come from this millisecond or before. */
  public void advance(long millis) {
    promised = millis;
    if (waiting.isEmpty() || promised >= watermark + SMALL_BATCH_MILLIS) {
      catchUp();
    }
  }

  /** Gives all that follows from the input so far. */
  public void flush() {
    catchUp();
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

  private void catchUp() {
    waiting.drainTo(this::track);
    if (promised > watermark) {
      watermark = promised;
      track.advance(watermark);
      if (gathered >= SMALL_BATCH && watermark >= batchedTo + SMALL_BATCH_MILLIS) {
        sendBatch();
      }
    }
  }

  private void track(Reading reading) {
    track.accept(reading);
    if (gathered >= FULL_BATCH) {
      sendBatch();
    }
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
