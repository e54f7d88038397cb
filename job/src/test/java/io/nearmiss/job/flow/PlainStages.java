package io.nearmiss.job.flow;

import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.detect.PairFinder;
import io.nearmiss.job.detect.RecentSweeps;
import io.nearmiss.job.detect.Span;
import io.nearmiss.job.encounter.EncounterFollower;
import io.nearmiss.job.encounter.PairHistory;
import io.nearmiss.job.era.Era;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.space.Grid;
import io.nearmiss.job.track.Sweep;
import io.nearmiss.job.track.Track;
import io.nearmiss.job.track.Tracker;
import io.nearmiss.schemas.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * The three stages with no Flink. Between two floors it can deliver sweeps and spans in any order,
 * which is worse than any real shuffle does.
 */
final class PlainStages {
  final List<Event> events = new ArrayList<>();
  Predicate<Span> lost = span -> false;

  private final Map<String, Track> tracks = new TreeMap<>();
  private final Map<Long, RecentSweeps> cells = new TreeMap<>();
  private final Map<String, PairHistory> pairs = new TreeMap<>();
  private final List<CellSweep> sweeps = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();
  private final Random disorder;
  private Tracker tracker;
  private PairFinder finder;
  private EncounterFollower follower;
  private List<Eras> erasByStage;
  private long delay;
  private long sweptTo = Tracker.NO_FLOOR;
  private long formerBackstops;
  private long floor = Tracker.NO_FLOOR;

  PlainStages(Scene scene, double cellSize, Random disorderOrNull) {
    this.disorder = disorderOrNull;
    open(Eras.of(scene, cellSize), Eras.of(scene, cellSize), Eras.of(scene, cellSize));
  }

  static List<Event> eventsOf(Scene scene, ReceivedPose... poses) {
    PlainStages stages = new PlainStages(scene, 2, null);
    stages.accept(poses);
    return stages.finish();
  }

  void accept(ReceivedPose... poses) {
    for (ReceivedPose pose : poses) {
      tracker.accept(tracks.computeIfAbsent(pose.body(), Track::new), pose, floor);
    }
  }

  void advance(long newFloor) {
    floor = newFloor;
    tracks.values().forEach(track -> tracker.advance(track, floor));
    deliver();
    cells.values().forEach(cell -> cell.forgetBefore(floor - delay));
    pairs.values().forEach(pair -> follower.giveUpWaiting(pair, floor - delay));
    tracks.values().removeIf(track -> tracker.nextDue(track) == Long.MAX_VALUE);
    cells.values().removeIf(RecentSweeps::isEmpty);
    pairs.values().removeIf(PairHistory::isEmpty);
  }

  void deliver() {
    for (CellSweep arrival : drain(sweeps)) {
      RecentSweeps cell = cells.computeIfAbsent(arrival.cell(), key -> new RecentSweeps());
      finder.accept(arrival.cell(), stored(Format.CELL_SWEEP, arrival).packed(), cell);
    }
    for (Span span : drain(spans)) {
      if (!lost.test(span)) {
        PairHistory pair = pairs.computeIfAbsent(span.pair(), key -> new PairHistory());
        follower.accept(pair, stored(Format.SPAN, span));
      }
    }
  }

  /** Passes all state through its stored form, as a checkpoint and a restore do. */
  void checkpointAndRestore() {
    deliver();
    tracks.replaceAll((key, state) -> stored(Format.TRACK, new Alarmed<>(state, 0)).state);
    cells.replaceAll((key, state) -> stored(Format.CELL, new Alarmed<>(state, 0)).state);
    pairs.replaceAll((key, state) -> stored(Format.PAIR, new Alarmed<>(state, 0)).state);
  }

  /** Returns the moment at which the scene and the cell size take over. */
  long restoreWith(Scene scene, double cellSize) {
    checkpointAndRestore();
    formerBackstops = backstops();
    long changeover = Tracker.changeoverAfter(sweptTo);
    Eras given = Eras.of(scene, cellSize);
    open(
        given.after(saved(0), changeover, StageMemory.checkedTo(saved(0), floor)),
        given.after(saved(1), Era.OPEN, StageMemory.checkedTo(saved(1), floor)),
        given.after(saved(2), Era.OPEN, StageMemory.checkedTo(saved(2), floor)));
    tracks.values().forEach(tracker::reconfigure);
    return changeover;
  }

  List<Era> saved(int stage) {
    return erasByStage.get(stage).all().stream().map(era -> stored(Format.ERA, era)).toList();
  }

  List<Event> finish() {
    advance(Long.MAX_VALUE);
    events.sort(
        Comparator.comparing(Event::getTime)
            .thenComparing(Event::getEncounter)
            .thenComparing(Event::getSeq));
    return events;
  }

  long backstops() {
    return formerBackstops + follower.backstops();
  }

  long floor() {
    return floor;
  }

  int keys() {
    return tracks.size() + cells.size() + pairs.size();
  }

  private void open(Eras ofTrack, Eras ofDetect, Eras ofEncounter) {
    erasByStage = List.of(ofTrack, ofDetect, ofEncounter);
    IntFunction<Grid> grids = ofTrack.each(Era::grid);
    tracker = new Tracker(ofTrack, 0, 0, sweep -> send(sweep, grids.apply(sweep.era())));
    finder = new PairFinder(ofDetect, spans::add);
    follower = new EncounterFollower(ofEncounter, events::add);
    delay = Tracker.longestDelay(ofTrack.current().scene());
  }

  private void send(Sweep sweep, Grid grid) {
    sweptTo = Math.max(sweptTo, sweep.end());
    byte[] packed = Sweep.packer().pack(sweep);
    grid.forEachCell(sweep.site(), sweep.bounds(), cell -> sweeps.add(new CellSweep(cell, packed)));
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
    Packer<T> packer = new Packer<>(format.writer(), format.reader());
    return packer.unpack(packer.pack(format.copier().apply(value)), 0);
  }
}
