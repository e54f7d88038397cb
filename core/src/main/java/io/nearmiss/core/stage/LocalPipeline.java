package io.nearmiss.core.stage;

import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import java.util.Map;

/** The three stages on the caller's thread, with no Flink. It starts at once, and saves nothing. */
public final class LocalPipeline {
  private final Tallies tallies = new Tallies();
  private final LocalStage<String, Reading, Track, CellSweep> track;
  private final LocalStage<Long, CellSweep, RecentSweeps, Span> detect;
  private final LocalStage<String, Span, PairHistory, Event> encounter;

  public LocalPipeline(FlowSettings settings, StageOutput<Event> output) {
    encounter = new LocalStage<>(EncounterStage::new, Span::pair, settings, output, tallies);
    detect =
        new LocalStage<>(
            DetectStage::new,
            CellSweep::cell,
            settings,
            output.emittingTo(encounter::accept),
            tallies);
    track =
        new LocalStage<>(
            TrackStage::new,
            Reading::trackKey,
            settings,
            output.emittingTo(detect::accept),
            tallies);
  }

  /** Takes a reading that has been through admission. */
  public void accept(Reading reading) {
    track.accept(reading);
  }

  /** Promises that no more poses will come from this millisecond or before. */
  public void advance(long millis) {
    track.advance(millis);
    detect.advance(millis);
    encounter.advance(millis);
  }

  /** Ends the input, and returns the stages' counts. */
  public Map<Tally, Long> finish() {
    advance(Long.MAX_VALUE);
    return tallies.totals();
  }
}
