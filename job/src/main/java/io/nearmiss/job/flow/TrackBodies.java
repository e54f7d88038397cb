package io.nearmiss.job.flow;

import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.era.Era;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.pose.Unusable;
import io.nearmiss.job.space.Grid;
import io.nearmiss.job.text.Durations;
import io.nearmiss.job.track.Stint;
import io.nearmiss.job.track.Sweep;
import io.nearmiss.job.track.Track;
import io.nearmiss.job.track.TrackListener;
import io.nearmiss.job.track.Tracker;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.function.IntFunction;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** Keyed by body: runs the {@link Tracker}, and sends each sweep to the cells that it touches. */
@SuppressWarnings("NullAway.Init") // Stage.open calls start.
final class TrackBodies extends Stage<String, ReceivedPose, Track, CellSweep> {
  private static final long serialVersionUID = 1;

  static final OutputTag<Status> STATUSES = new OutputTag<>("statuses", FlowTypes.STATUS);
  static final OutputTag<Stint> STINTS = new OutputTag<>("stints", new FormatType<>(Format.STINT));

  private transient Tracker tracker;
  private transient long bodiesWatched;
  private transient long sweptTo;

  TrackBodies(FlowSettings settings) {
    super(settings, Format.TRACK);
  }

  @Override
  void start(Eras eras, Meters meters) {
    long reorder = Durations.micros(settings.reorder());
    long lateness = Durations.micros(settings.lateness());
    tracker = new Tracker(eras, reorder, lateness, new Outlet(eras, meters));
    sweptTo = Tracker.NO_FLOOR;
    meters.group().gauge("bodiesWatched", () -> bodiesWatched);
    meters.group().gauge("watermarkLagMillis", this::watermarkLag);
  }

  @Override
  Track newState(ReceivedPose first) {
    return new Track(first.body());
  }

  @Override
  void accept(Track track, ReceivedPose pose) {
    tracker.accept(track, pose, floor());
  }

  @Override
  void wake(Track track) {
    tracker.advance(track, floor());
  }

  @Override
  long nextDue(Track track) {
    return tracker.nextDue(track);
  }

  @Override
  void restored(Track track, boolean reconfigured) {
    bodiesWatched += track.isPresent() ? 1 : 0;
    if (reconfigured) {
      tracker.reconfigure(track);
    }
  }

  @Override
  long changeover() {
    return sweptTo == Tracker.NO_FLOOR ? Tracker.NO_FLOOR : Tracker.changeoverAfter(sweptTo);
  }

  private double watermarkLag() {
    return floor() == Tracker.NO_FLOOR
        ? Double.NaN
        : (double) (System.currentTimeMillis() - floor() / 1000);
  }

  /** Sends on and counts what the tracker gives. */
  private final class Outlet implements TrackListener {
    private final IntFunction<Grid> grids;
    private final Packer<Sweep> packer = Sweep.packer();
    private final Rejections rejections;
    private final Counter used;
    private final Counter repeated;
    private final Counter lost;
    private final Counter jumps;
    private final Counter sweeps;
    private final Counter sweepsShared;

    Outlet(Eras eras, Meters meters) {
      grids = eras.each(Era::grid);
      rejections = new Rejections(meters);
      used = meters.counter(Tally.POSES_USED);
      repeated = meters.counter(Tally.POSES_REPEATED);
      lost = meters.counter(Tally.BODIES_LOST);
      jumps = meters.counter(Tally.JUMPS);
      sweeps = meters.counter(Tally.SWEEPS);
      sweepsShared = meters.counter(Tally.SWEEPS_SHARED);
    }

    @Override
    public void swept(Sweep sweep) {
      sweptTo = Math.max(sweptTo, sweep.end());
      byte[] packed = packer.pack(sweep);
      Grid grid = grids.apply(sweep.era());
      int cells =
          grid.forEachCell(sweep.site(), sweep.bounds(), cell -> emit(new CellSweep(cell, packed)));
      sweeps.inc();
      sweepsShared.inc(cells > 1 ? 1 : 0);
    }

    @Override
    public void status(Status status) {
      if (status.getType() == StatusType.FOUND) {
        bodiesWatched++;
      } else if (status.getType() == StatusType.LOST) {
        bodiesWatched--;
        lost.inc();
      } else {
        jumps.inc();
      }
      output.collect(STATUSES, new StreamRecord<>(status));
    }

    @Override
    public void stintEnded(Stint stint) {
      output.collect(STINTS, new StreamRecord<>(stint));
    }

    @Override
    public void used() {
      used.inc();
    }

    @Override
    public void repeated() {
      repeated.inc();
    }

    @Override
    public void rejected(Unusable pose) {
      output.collect(Rejections.TAG, new StreamRecord<>(rejections.count(pose)));
    }
  }
}
