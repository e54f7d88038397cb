package io.nearmiss.core.stage;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The three stages with no Flink. Between two watermarks it can deliver sweeps and spans in any
 * order, which is worse than any real shuffle does.
 */
public final class PlainStages implements StageOutput<Event> {
  public final List<Event> events = new ArrayList<>();
  public final List<Status> statuses = new ArrayList<>();
  public final List<Rejection> rejections = new ArrayList<>();
  public final List<PresenceInterval> presences = new ArrayList<>();
  public final List<Sighting> sightings = new ArrayList<>();
  Predicate<Span> lost = span -> false;
  long heap = Long.MAX_VALUE;

  private final Tallies tallies = new Tallies();
  private final List<CellSweep> sweeps = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();
  private final LocalStage<String, Reading, Track, CellSweep> track;
  private final LocalStage<Long, CellSweep, RecentSweeps, Span> detect;
  private final LocalStage<String, Span, PairHistory, Event> encounter;
  private final List<LocalStage<?, ?, ?, ?>> engines;
  private final Random disorder;
  private FlowSettings settings;

  public PlainStages(Scene scene, double cellSize, Random disorderOrNull) {
    disorder = disorderOrNull;
    settings = FlowSettings.inOrder(scene, cellSize);
    track =
        new LocalStage<>(
            TrackStage::new, Reading::trackKey, settings, emittingTo(sweeps::add), tallies);
    detect =
        new LocalStage<>(
            DetectStage::new, CellSweep::cell, settings, emittingTo(spans::add), tallies);
    encounter = new LocalStage<>(EncounterStage::new, Span::pair, settings, this, tallies);
    engines = List.of(track, detect, encounter);
  }

  public static List<Event> eventsOf(Scene scene, ReceivedPose... poses) {
    PlainStages stages = new PlainStages(scene, 2, null);
    stages.accept(poses);
    return stages.finish();
  }

  public void accept(Reading... poses) {
    Stream.of(poses).forEach(track::accept);
  }

  /** Raises the watermark to the end of the millisecond that holds this microsecond. */
  public void advance(long micros) {
    long millis = micros == Long.MAX_VALUE ? micros : Math.floorDiv(micros, 1000);
    for (LocalStage<?, ?, ?, ?> engine : engines) {
      engine.advance(millis);
      deliver();
    }
  }

  public void deliver() {
    drain(sweeps).forEach(sweep -> detect.accept(stored(Format.CELL_SWEEP, sweep)));
    drain(spans).stream()
        .filter(lost.negate())
        .forEach(span -> encounter.accept(stored(Format.SPAN, span)));
  }

  /** Starts new stages from the stored form of all state, as a checkpoint and a restore do. */
  public void checkpointAndRestore() {
    deliver();
    restore(track, Format.TRACK);
    restore(detect, Format.CELL);
    restore(encounter, Format.PAIR);
  }

  /** Returns the moment at which the scene and the cell size take over. */
  public long restoreWith(Scene scene, double cellSize) {
    long changeover = track.progress().changeover();
    settings = FlowSettings.inOrder(scene, cellSize);
    checkpointAndRestore();
    return changeover;
  }

  List<Era> saved(int stage) {
    return engines.get(stage).progress().eras();
  }

  public List<Event> finish() {
    advance(Long.MAX_VALUE);
    events.sort(
        Comparator.comparing(Event::getTime)
            .thenComparing(Event::getEncounter)
            .thenComparing(Event::getSeq));
    return events;
  }

  public long count(Tally tally) {
    return tallies.totals().getOrDefault(tally, 0L);
  }

  public long backstops() {
    return count(Tally.BACKSTOPS);
  }

  long cellMemory() {
    return detect.states.values().stream().mapToLong(stored -> stored.state.memory()).sum();
  }

  /** How many states and timers the stages hold. */
  public int keys() {
    return engines.stream().mapToInt(each -> each.states.size() + each.timers()).sum();
  }

  private <T> List<T> drain(List<T> queue) {
    List<T> drained = new ArrayList<>(queue);
    queue.clear();
    if (disorder != null) {
      Collections.shuffle(drained, disorder);
    }
    return drained;
  }

  private static <T> T stored(Format<T> format, T value) {
    Packer<T> packer = new Packer<>(format.writer(), format::read);
    return packer.unpack(packer.pack(format.copier().apply(value)), 0);
  }

  private <S> void restore(LocalStage<?, ?, S, ?> stage, Format<StateWithTimer<S>> format) {
    SavedProgress saved = stage.progress();
    List<Era> eras = saved.eras().stream().map(era -> stored(Format.ERA, era)).toList();
    stage.states.replaceAll((key, state) -> stored(format, state));
    try {
      stage.restore(
          settings, new SavedProgress(saved.watermarks(), saved.changeovers(), eras), heap);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void emit(Event event) {
    events.add(event);
  }

  @Override
  public void status(Status status) {
    statuses.add(status);
  }

  @Override
  public void rejection(Rejection rejection) {
    rejections.add(rejection);
  }

  @Override
  public void presence(PresenceInterval presence) {
    presences.add(presence);
  }

  @Override
  public void sighting(Sighting sighting) {
    sightings.add(sighting);
  }
}
