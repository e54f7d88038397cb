package io.nearmiss.job.track;

import io.nearmiss.geometry.Transform;
import io.nearmiss.job.space.Bounds;
import io.nearmiss.job.track.Sweep.Ending;
import io.nearmiss.job.watch.Padding;
import io.nearmiss.job.watch.Stance;
import io.nearmiss.job.watch.Watch;
import io.nearmiss.job.watch.Zones;

/** Lays a body's sweeps end to end, each with its bounds and the ending of the one before. */
final class Sweeper {
  /**
   * Holds are cut at multiples of this many microseconds, so that their pieces are the same however
   * the watermarks fall.
   */
  static final long HOLD_STEP = 500_000;

  private final Watch watch;
  private final Zones zones;
  private final Padding padding;
  private final TrackListener listener;

  Sweeper(Watch watch, TrackListener listener) {
    this.watch = watch;
    this.zones = new Zones(watch.scene());
    this.padding = new Padding(watch.scene());
    this.listener = listener;
  }

  static long holdStepAfter(long time) {
    return (Math.floorDiv(time, HOLD_STEP) + 1) * HOLD_STEP;
  }

  void move(Track track, Fix from, Fix to, double speed) {
    // A line fitted across a jump is steeper than anything that the body can do.
    double fitted =
        Math.min(from.fittedSpeed(), watch.scene().models().get(from.model()).maxSpeed());
    double present = Double.isNaN(fitted) ? speed : fitted;
    sweep(track, from, to.pose(), to.time(), Ending.GOES_ON, present, false);
  }

  /** Keeps the body still from where its sweeps have got to until {@code end}. */
  void hold(Track track, Fix at, long end, Ending ending) {
    while (holdStepAfter(track.sweptTo) < end) {
      sweep(track, at, at.pose(), holdStepAfter(track.sweptTo), Ending.GOES_ON, 0, true);
    }
    sweep(track, at, at.pose(), end, ending, 0, end > at.time());
  }

  private void sweep(
      Track track, Fix fix, Transform to, long end, Ending ending, double speed, boolean held) {
    Transform from = fix.pose();
    Stance stance = new Stance(fix.model(), fix.group(), speed, zones.holding(fix.site(), from));
    Stance before = track.lastStance;
    boolean leaps =
        before != null && (before.kind() != stance.kind() || !track.lastPose.equals(from));
    // A threshold that has just shrunk must still reach whoever was within the old one.
    double fastest = before == null || leaps ? speed : Math.max(speed, before.speed());
    Sweep sweep =
        new Sweep(
            track.body,
            fix.site(),
            track.sweptTo,
            end,
            ending,
            from,
            to,
            stance,
            held,
            before,
            leaps ? track.lastPose : null,
            false,
            padding.of(watch.kind(stance.kind()), from, to, fastest));
    listener.swept(sweep);
    if (before != null && leaps) {
      Bounds placeLeft =
          padding.of(watch.kind(before.kind()), track.lastPose, track.lastPose, before.speed());
      listener.swept(sweep.echoIn(placeLeft));
    }
    track.sweptTo = end;
    track.lastStance = ending == Ending.GOES_ON ? stance : null;
    track.lastPose = to;
  }
}
