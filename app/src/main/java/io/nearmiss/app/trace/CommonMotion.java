package io.nearmiss.app.trace;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.detect.Span.Leg;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.geometry.Approach;

/**
 * A body and another body or an obstacle, over a time in which both move steadily.
 *
 * @param end microseconds, as is {@code start}; the two are equal at a body's last pose
 */
record CommonMotion(Sweep a, Sweep b, long start, long end) {
  CommonMotion(Sweep a, Sweep b) {
    this(a, b, Math.max(a.start(), b.start()), Math.min(a.end(), b.end()));
  }

  static Sweep standing(Obstacle obstacle, PairRules rules) {
    return Sweep.ofObstacle(
        0, obstacle, rules.colliderOf(obstacle).index(), obstacle.volume().bounds());
  }

  void aim(Approach approach, PairRules rules) {
    Span.aim(approach, rules, leg(a), leg(b));
  }

  long lastMoment() {
    return Math.min(a.lastMoment(), b.lastMoment());
  }

  long timeAt(double fraction) {
    return start + Math.round(fraction * (double) (end - start));
  }

  private Leg leg(Sweep sweep) {
    return new Leg(sweep.body(), sweep.state().collider(), sweep.poseAt(start), sweep.poseAt(end));
  }
}
