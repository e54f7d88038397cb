package io.nearmiss.job.track;

import io.nearmiss.geometry.Transform;
import io.nearmiss.job.era.Era;
import io.nearmiss.job.space.Bounds;
import io.nearmiss.job.track.Sweep.Ending;
import io.nearmiss.job.watch.Padding;
import io.nearmiss.job.watch.Stance;
import io.nearmiss.job.watch.Watch;
import io.nearmiss.job.watch.Zones;

/** Makes the sweeps of one era, each with its bounds and the ending of the one before. */
final class EraSweeper {
  private final int era;
  private final Watch watch;
  private final Zones zones;
  private final Padding padding;
  private final TrackListener listener;

  EraSweeper(Era era, TrackListener listener) {
    this.era = era.number();
    this.watch = new Watch(era.scene());
    this.zones = new Zones(era.scene());
    this.padding = new Padding(era.scene());
    this.listener = listener;
  }

  /** Sweeps a step that follows a fix, as the model with the given index in this era's scene. */
  void sweep(Track track, Fix fix, int model, Step step) {
    Stance stance =
        new Stance(model, fix.group(), step.speed(), zones.holding(fix.site(), fix.pose()));
    sweep(track, fix.site(), stance, step);
  }

  /** Ends the body's presence as it was last swept, for which its neighbours are waiting. */
  void withdraw(Track track, String site) {
    Stance last = track.lastStance;
    if (last != null) {
      Transform pose = track.lastPose;
      sweep(track, site, last, new Step(pose, pose, track.sweptTo, Ending.VANISHES, 0, false));
    }
  }

  private void sweep(Track track, String site, Stance stance, Step step) {
    Stance before = track.lastStance;
    boolean leaps =
        before != null && (before.kind() != stance.kind() || !track.lastPose.equals(step.from()));
    // A threshold that has just shrunk must still reach whoever was within the old one.
    double fastest =
        before == null || leaps ? stance.speed() : Math.max(stance.speed(), before.speed());
    Sweep sweep =
        new Sweep(
            era,
            track.body,
            site,
            track.sweptTo,
            step.end(),
            step.ending(),
            step.from(),
            step.to(),
            stance,
            step.held(),
            before,
            leaps ? track.lastPose : null,
            false,
            padding.of(watch.kind(stance.kind()), step.from(), step.to(), fastest));
    listener.swept(sweep);
    if (before != null && leaps) {
      Bounds placeLeft =
          padding.of(watch.kind(before.kind()), track.lastPose, track.lastPose, before.speed());
      listener.swept(sweep.echoIn(placeLeft));
    }
    track.sweptTo = step.end();
    track.lastStance = step.ending() == Ending.GOES_ON ? stance : null;
    track.lastPose = step.to();
  }
}
