package io.nearmiss.core.detect;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.detect.Span.Leg;
import io.nearmiss.core.rules.FilterState;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Warn;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.text.CodePoints;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Approach;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives the span of two sweeps if it may hold a part of a warning. It hands over from span to span
 * as {@link PairCheck} does, but by the pair's projected paths. One per thread.
 */
final class WarningCheck {
  private final PairRules rules;

  private final Approach approach;

  WarningCheck(PairRules rules, Approach approach) {
    this.rules = rules;

    this.approach = approach;
  }

  void check(String site, Sweep one, Sweep other, Consumer<Span> spans) {
    if (!looksAhead(one) || !looksAhead(other)) {
      return;
    }
    // The bodies are sorted by id, so the order of arrival cannot change the result.
    Span span =
        CodePoints.compare(one.body(), other.body()) < 0
            ? spanOf(site, one, other)
            : spanOf(site, other, one);
    if (span != null) {
      spans.accept(span);
    }
  }

  /** A body that has just changed its model may still have a warning to end. */
  private boolean looksAhead(Sweep sweep) {
    return sweep.leapFrom() != null || rules.collider(sweep.state().collider()).lookAhead() > 0;
  }

  private @Nullable Span spanOf(String site, Sweep a, Sweep b) {
    long start = Math.max(a.start(), b.start());
    long end = Math.min(a.end(), b.end());
    if ((a.echo() && a.start() != start) || (b.echo() && b.start() != start)) {
      return null;
    }
    // Bodies that share only an instant have no velocities to go by.
    Projection now = start == end ? Projection.NONE : projection(a.state(), b.state());
    Projection earlier = projection(a.stateBefore(start), b.stateBefore(start));
    boolean leap = a.leapsAt(start) || b.leapsAt(start);
    boolean mayGoOn = earlier.warn() != null && (leap || mayMeet(a, b, earlier));
    Warn warn = now.warn();
    if (!mayGoOn && !(warn != null && (leap || mayMeet(a, b, now)))) {
      return null;
    }
    boolean takesOver = false;
    if (mayGoOn && leap) {
      Span.aim(
          approach,
          rules,
          PairCheck.stillBefore(a, start),
          PairCheck.stillBefore(b, start),
          earlier.furthest());
      takesOver =
          approach.isWithin(earlier.lasting(PairCheck.hysteresisBefore(rules, a, b, start)), 0);
    }
    if (leap && !PairCheck.areTheCopiesToCheck(a, b, start, takesOver)) {
      return null;
    }
    Leg legA = new Leg(a.body(), a.state().collider(), a.poseAt(start), a.poseAt(end));
    Leg legB = new Leg(b.body(), b.state().collider(), b.poseAt(start), b.poseAt(end));
    double hysteresis = rules.hysteresis(legA.collider(), legB.collider());
    if (mayGoOn && !leap) {
      Span.aim(approach, rules, legA, legB, earlier.furthest());
      takesOver = approach.isWithin(earlier.lasting(hysteresis), 0);
    }
    Span.aim(approach, rules, legA, legB, now.furthest());
    Ending ending = PairCheck.firstEnding(a, b);
    boolean handsOver =
        warn != null && ending == Ending.GOES_ON && approach.isWithin(now.lasting(hysteresis), 1);
    if (!takesOver
        && !handsOver
        && (warn == null || approach.firstWithin(now.raising(), 0, 1) == Approach.NEVER)) {
      return null;
    }
    return new Span(
        a.era(),
        legA,
        legB,
        site,
        start,
        end,
        ending,
        warn == null ? null : warn.within(),
        a.held() || b.held(),
        a.uncertaintyWith(b),
        0,
        takesOver,
        handsOver,
        now);
  }

  private Projection projection(@Nullable FilterState a, @Nullable FilterState b) {
    if (a == null || b == null) {
      return Projection.NONE;
    }
    Warn warn = rules.warn(a, b);
    return warn == null ? Projection.NONE : new Projection(warn, a.velocity(), b.velocity());
  }

  /**
   * Whether the sweeps' boxes meet as they travel. The projected paths of most neighbours cross the
   * same ground at different times, and this spares them the exact check.
   */
  private boolean mayMeet(Sweep a, Sweep b, Projection projection) {
    Warn warn = requireNonNull(projection.warn());
    Bounds p = PairCheck.present(rules, a);
    Bounds q = PairCheck.present(rules, b);
    double spare =
        PairCheck.padding(rules, a) + PairCheck.padding(rules, b) - warn.within().horizontal();
    return p.padded(-spare, 0).isMetBy(q, projection.travel(warn.clearingSeconds()));
  }
}
