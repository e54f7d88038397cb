package io.nearmiss.core.stage;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.space.Grid;
import io.nearmiss.core.text.Durations;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.Track;
import io.nearmiss.core.track.TrackListener;
import io.nearmiss.core.track.Tracker;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Keyed by body: runs the {@link Tracker}, and sends each sweep to the cells that it touches. */
public final class TrackStage extends Stage<Reading, Track, CellSweep> {
  private final Tracker tracker;
  private long bodiesWatched;
  private long sweptTo = Tracker.NO_WATERMARK;

  public TrackStage(StageContext<Track, CellSweep> context) {
    super(context);
    long reorder = Durations.micros(context.settings().reorder());
    long lateness = Durations.micros(context.settings().lateness());
    tracker = new Tracker(eras, reorder, lateness, new Forwarder(context.metrics()));
    context.metrics().gauge("bodiesWatched", () -> bodiesWatched);
  }

  @Override
  long touch(List<Reading> readings, Function<Object, @Nullable StateWithTimer<Track>> states) {
    long sum = 0;
    for (int i = 0; i < readings.size(); i++) {
      sum += readings.get(i).trackKey().length() + readings.get(i).source().arrival();
    }
    List<@Nullable StateWithTimer<Track>> found = new ArrayList<>(readings.size());
    for (int i = 0; i < readings.size(); i++) {
      found.add(states.apply(readings.get(i).trackKey()));
    }
    for (int i = 0; i < found.size(); i++) {
      StateWithTimer<Track> stored = found.get(i);
      sum += stored == null ? 0 : stored.state.prefetch();
    }
    return sum;
  }

  @Override
  Track newState(Reading first) {
    return new Track(first.trackKey());
  }

  @Override
  void accept(Track track, Reading reading) {
    tracker.accept(track, reading, watermark());
  }

  @Override
  void advance(Track track) {
    tracker.advance(track, watermark());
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
    return sweptTo == Tracker.NO_WATERMARK ? sweptTo : Tracker.changeoverAfter(sweptTo);
  }

  /** Sends on and counts what the tracker gives. */
  private final class Forwarder implements TrackListener {
    private final IntFunction<Grid> grids = eras.each(Era::grid);
    private final Packer<Sweep> packer = Sweep.packer();
    private final Consumer<RejectionReason> rejected;
    private final LongConsumer used;
    private final LongConsumer repeated;
    private final LongConsumer passedOver;
    private final LongConsumer lost;
    private final LongConsumer jumps;
    private final LongConsumer sweeps;
    private final LongConsumer sweepsShared;

    Forwarder(Metrics metrics) {
      rejected = metrics.counters("posesRejected", "reason", RejectionReason.class);
      used = metrics.counter(Tally.POSES_USED);
      repeated = metrics.counter(Tally.POSES_REPEATED);
      passedOver = metrics.counter(Tally.POSES_PASSED_OVER);
      lost = metrics.counter(Tally.BODIES_LOST);
      jumps = metrics.counter(Tally.JUMPS);
      sweeps = metrics.counter(Tally.SWEEPS);
      sweepsShared = metrics.counter(Tally.SWEEPS_SHARED);
    }

    @Override
    public void swept(Sweep sweep) {
      sweptTo = Math.max(sweptTo, sweep.end());
      byte[] packed = packer.pack(sweep);
      int cells =
          grids
              .apply(sweep.era())
              .forEachCell(
                  sweep.site(), sweep.bounds(), cell -> output.emit(new CellSweep(cell, packed)));
      sweeps.accept(1);
      sweepsShared.accept(cells > 1 ? 1 : 0);
    }

    @Override
    public void status(Status status) {
      switch (status.getType()) {
        case FOUND -> bodiesWatched++;
        case LOST -> {
          // A body whose poses were all rejected has no place, and was never counted.
          if (status.getSite() != null) {
            bodiesWatched--;
            lost.accept(1);
          }
        }
        case JUMPED -> jumps.accept(1);
        default -> {}
      }
      output.status(status);
    }

    @Override
    public void presenceEnded(PresenceInterval presence) {
      output.presence(presence);
    }

    @Override
    public void sighted(Sighting sighting) {
      output.sighting(sighting);
    }

    @Override
    public void used() {
      used.accept(1);
    }

    @Override
    public void passedOver() {
      passedOver.accept(1);
    }

    @Override
    public void repeated() {
      repeated.accept(1);
    }

    @Override
    public void rejected(Unusable pose) {
      rejected.accept(pose.reason());
      output.rejection(pose.toRejection());
    }
  }
}
