package io.nearmiss.core.track;

import io.nearmiss.core.era.Era;
import io.nearmiss.core.era.Eras;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Transform;
import java.util.function.IntFunction;

/** Cuts a body's moves and holds into steps that lie end to end, each within one era. */
final class Sweeper {

  private final Eras eras;
  private final IntFunction<EraSweeper> sweepers;

  Sweeper(Eras eras, TrackListener listener) {
    this.eras = eras;
    this.sweepers = eras.each(era -> new EraSweeper(era, listener));
  }

  void move(Track track, Fix from, Fix to, double speed) {
    // A line fitted across a jump is steeper than anything that the body can do.
    double limit = eras.current().scene().models().get(from.model()).maxSpeed();
    double fitted = Math.min(from.fit().speed(), limit);
    double present = Double.isNaN(fitted) ? speed : fitted;
    sweep(track, from, new Step(from.pose(), to.pose(), to.time(), Ending.GOES_ON, present, false));
  }

  /**
   * Keeps the body still from where its sweeps have got to until {@code end}. However long that is,
   * it takes at most three sweeps: up to the first line of the {@link HoldGrid}, on to the last,
   * and the rest.
   */
  void hold(Track track, Fix at, long end, Ending ending) {
    Transform pose = at.pose();
    for (long line : new long[] {HoldGrid.after(track.sweptTo()), HoldGrid.atOrBefore(end - 1)}) {
      if (track.sweptTo() < line && line < end) {
        sweep(track, at, new Step(pose, pose, line, Ending.GOES_ON, 0, true));
      }
    }
    sweep(track, at, new Step(pose, pose, end, ending, 0, end > at.time()));
  }

  /** Ends the body's presence where its sweeps have got to. */
  void withdraw(Track track, Fix last) {
    Era era = eras.at(track.sweptTo());
    sweepers.apply(era.number()).withdraw(track, era.scene().siteOf(last.reportedSite()));
  }

  private void sweep(Track track, Fix fix, Step step) {
    Era era = eras.at(track.sweptTo());
    if (era.end() == Era.OPEN) {
      sweepers.apply(era.number()).sweep(track, fix, fix.model(), step);
    } else if (step.end() < era.end()
        || (step.end() == era.end() && step.ending() == Ending.LEAVES)) {
      sweepAsFormerly(era, track, fix, step);
    } else {
      Step firstPart = step.cutAt(track.sweptTo(), era.end());
      sweepAsFormerly(era, track, fix, firstPart);
      if (step.end() > era.end() || step.ending() == Ending.VANISHES) {
        sweep(track, fix, step.after(firstPart));
      }
    }
  }

  private void sweepAsFormerly(Era era, Track track, Fix fix, Step step) {
    Scene now = eras.current().scene();
    Scene then = era.scene();
    Model model = then.modelFor(track.body(), fix.namedModel());
    if (model != null && !then.hasObstacle(track.body()) && Relocation.isPossible(now, then)) {
      Relocation back = new Relocation(now, then, fix.reportedSite());
      sweepers.apply(era.number()).sweep(track, back.of(fix), model.index(), back.of(step));
    } else {
      withdraw(track, fix);
      track.skipTo(step.end());
    }
  }
}
