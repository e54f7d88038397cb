package io.nearmiss.core.track;

import io.nearmiss.core.era.Era;
import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.FilterState;
import io.nearmiss.core.rules.LookAhead;
import io.nearmiss.core.rules.Padding;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.rules.Zones;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Transform;

/** Makes the sweeps of one era, each with its bounds and the ending of the one before. */
final class EraSweeper {
  private final int era;
  private final PairRules rules;
  private final Zones zones;
  private final Padding padding;
  private final TrackListener listener;

  EraSweeper(Era era, TrackListener listener) {
    this.era = era.number();
    this.rules = new PairRules(era.scene());
    this.zones = new Zones(era.scene());
    this.padding = new Padding(era.scene());
    this.listener = listener;
  }

  /** Sweeps a step that follows a fix, as the model with the given index in this era's scene. */
  void sweep(Track track, Fix fix, int model, Step step) {
    FilterState state =
        new FilterState(model, fix.group(), step.speed(), zones.holding(fix.site(), fix.pose()));
    if (rules.collider(model).lookAhead() > 0) {
      state = state.withVelocity(step.velocity(fix.fit().velocity()));
    }
    sweep(track, fix.site(), state, step, fix.fit().uncertainty());
  }

  /** Ends the body's presence as it was last swept, for which its neighbours are waiting. */
  void withdraw(Track track, String site) {
    FilterState last = track.sweptState();
    if (last != null) {
      Transform pose = track.sweptPose();
      sweep(track, site, last, new Step(pose, pose, track.sweptTo(), Ending.VANISHES, 0, false), 0);
    }
  }

  private void sweep(Track track, String site, FilterState state, Step step, double uncertainty) {
    long start = track.sweptTo();
    FilterState before = track.sweptState();
    Transform poseBefore = track.sweptPose();
    boolean leaps =
        before != null
            && (before.collider() != state.collider() || !poseBefore.equals(step.from()));
    // A threshold that has just shrunk must still reach whoever was within the old one.
    double fastest =
        before == null || leaps ? state.speed() : Math.max(state.speed(), before.speed());
    Collider collider = rules.collider(state.collider());
    Bounds ends = track.sweep(collider.shape(), state, step);
    Sweep sweep =
        new Sweep(
            era,
            track.body(),
            site,
            start,
            step.end(),
            step.ending(),
            step.from(),
            step.to(),
            state,
            step.held(),
            (float) uncertainty,
            before,
            leaps ? poseBefore : null,
            false,
            LookAhead.added(
                padding.along(collider, ends, step.from(), step.to(), fastest),
                collider,
                state,
                before));
    listener.swept(sweep);
    if (before != null && leaps) {
      Collider former = rules.collider(before.collider());
      Bounds placeLeft = padding.at(former, poseBefore, before.speed());
      listener.swept(sweep.echoIn(LookAhead.added(placeLeft, former, before, null)));
    }
  }
}
