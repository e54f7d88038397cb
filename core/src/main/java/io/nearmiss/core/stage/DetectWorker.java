package io.nearmiss.core.stage;

import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One instance of the second stage, on a thread of its own. It checks one batch of sweeps while the
 * caller gathers the next.
 */
final class DetectWorker implements AutoCloseable {
  /**
   * In a crowd a batch gives millions of spans, so the thread waits for the caller to take some.
   */
  private static final int MOST_RESULTS = 1 << 14;

  /** Cells' numbers differ little in their lowest bits, and would collide in a small table. */
  private static final int ROOM_FOR_CELLS = 1 << 12;

  /** Something that the stage gave, on its way to the caller's thread. */
  private interface Result extends Consumer<StageOutput<Span>> {}

  @SuppressWarnings("UnnecessaryLambda") // It is known by its identity.
  private static final Result END_OF_BATCH = output -> {};

  final Tallies tallies = new Tallies();
  private final LocalStage<Long, CellSweep, RecentSweeps, Span> stage;
  private final BlockingQueue<Result> results = new ArrayBlockingQueue<>(MOST_RESULTS);
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "detect"));

  /** A cell's sweeps are checked together, while its neighbours are in the processor's cache. */
  private Map<Long, List<CellSweep>> gathered = new LinkedHashMap<>(ROOM_FOR_CELLS);

  private @Nullable CompletableFuture<?> running;

  DetectWorker(FlowSettings settings) {
    stage = new LocalStage<>(DetectStage::new, CellSweep::cell, settings, new Queuing(), tallies);
  }

  void gather(CellSweep sweep) {
    gathered.computeIfAbsent(sweep.cell(), cell -> new ArrayList<>()).add(sweep);
  }

  /**
   * Starts on the gathered sweeps, and then a watermark. The last batch must be collected first.
   */
  void start(long watermark) {
    Collection<List<CellSweep>> cells = gathered.values();
    gathered = new LinkedHashMap<>(ROOM_FOR_CELLS);
    running =
        CompletableFuture.runAsync(
            () -> {
              try {
                cells.forEach(stage::acceptAll);
                stage.advance(watermark);
              } finally {
                put(END_OF_BATCH);
              }
            },
            thread);
  }

  /** Gives all that comes of the batch that was started, if one was. */
  void collect(StageOutput<Span> output) {
    if (running == null) {
      return;
    }
    try {
      for (Result result = results.take(); !result.equals(END_OF_BATCH); result = results.take()) {
        result.accept(output);
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    running.join();
    running = null;
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private void put(Result result) {
    try {
      results.put(result);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static IllegalStateException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("the replay was interrupted", cause);
  }

  private final class Queuing implements StageOutput<Span> {
    @Override
    public void emit(Span span) {
      put(output -> output.emit(span));
    }

    @Override
    public void status(Status status) {
      put(output -> output.status(status));
    }

    @Override
    public void rejection(Rejection rejection) {
      put(output -> output.rejection(rejection));
    }

    @Override
    public void presence(PresenceInterval presence) {
      put(output -> output.presence(presence));
    }
  }
}
