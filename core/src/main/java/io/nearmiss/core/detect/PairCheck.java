package io.nearmiss.core.detect;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.detect.Span.Leg;
import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.FilterState;
import io.nearmiss.core.rules.LookAhead;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.text.CodePoints;
import io.nearmiss.core.track.HoldGrid;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Workspace;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The exact check of two sweeps that meet in time and whose bounds meet. One per thread. */
final class PairCheck {
  private final PairRules rules;

  private final Approach approach = new Approach(new Workspace());
  private final Separation separation = new Separation();

  private final WarningCheck warnings;

  PairCheck(PairRules rules) {
    this.warnings = new WarningCheck(rules, approach);
    this.rules = rules;
  }

  /** Gives the sweeps' spans that may hold a part of an encounter. */
  void check(String site, Sweep one, Sweep other, Consumer<Span> spans) {
    if (HoldGrid.isLongHold(one) && isBetweenPoses(other)) {
      HoldGrid.forEachPiece(one, other, piece -> check(site, piece, other, spans));
    } else if (HoldGrid.isLongHold(other) && isBetweenPoses(one)) {
      check(site, other, one, spans);
    } else {
      warnings.check(site, one, other, spans);
      Span span = spanOf(site, one, other);
      if (span != null) {
        spans.accept(span);
      }
    }
  }

  /** Against another hold or an obstacle nothing moves, so one span serves for any time. */
  private boolean isBetweenPoses(Sweep sweep) {
    return !sweep.held() && !rules.collider(sweep.state().collider()).fixed();
  }

  private @Nullable Span spanOf(String site, Sweep one, Sweep other) {
    long start = Math.max(one.start(), other.start());
    if ((one.echo() && one.start() != start) || (other.echo() && other.start() != start)) {
      return null;
    }
    boolean leap = one.leapsAt(start) || other.leapsAt(start);
    Clearance threshold = rules.threshold(one.state(), other.state());
    Clearance earlier = thresholdBefore(one, other, start);
    if (!leap && staysClear(one, other, threshold, earlier)) {
      return null;
    }
    // The bodies are sorted by id and the solver reuses nothing from earlier queries, so the order
    // of arrival cannot change the result.
    return CodePoints.compare(one.body(), other.body()) < 0
        ? checkInOrder(one, other, site, threshold, earlier)
        : checkInOrder(other, one, site, threshold, earlier);
  }

  long undecided() {
    return approach.undecided();
  }

  /** Bounds are padded for the widest threshold. This tests them against the pair's own. */
  private boolean staysClear(
      Sweep one, Sweep other, @Nullable Clearance now, @Nullable Clearance earlier) {
    double widest =
        Math.max(now == null ? -1 : now.horizontal(), earlier == null ? -1 : earlier.horizontal());
    return widest < 0
        || present(rules, one).gapAcross(present(rules, other))
                + padding(rules, one)
                + padding(rules, other)
            > widest;
  }

  /** The bounds of a sweep that does not leap, without the path ahead. */
  static Bounds present(PairRules rules, Sweep sweep) {
    return LookAhead.removed(
        sweep.bounds(), rules.collider(sweep.state().collider()), sweep.state(), sweep.before());
  }

  /** No more than the bounds were padded by, leaving out the hysteresis. */
  static double padding(PairRules rules, Sweep sweep) {
    Collider collider = rules.collider(sweep.state().collider());
    return collider.padAcross() + collider.stoppingDistance(sweep.state().speed());
  }

  private @Nullable Span checkInOrder(
      Sweep a, Sweep b, String site, @Nullable Clearance threshold, @Nullable Clearance earlier) {
    long start = Math.max(a.start(), b.start());
    boolean leap = a.leapsAt(start) || b.leapsAt(start);
    boolean takesOver = leap && earlier != null && wasWithin(earlier, a, b, start);
    if (leap && !areTheCopiesToCheck(a, b, start, takesOver)) {
      return null;
    }

    long end = Math.min(a.end(), b.end());
    Leg legA = new Leg(a.body(), a.state().collider(), a.poseAt(start), a.poseAt(end));
    Leg legB = new Leg(b.body(), b.state().collider(), b.poseAt(start), b.poseAt(end));
    Span.aim(approach, rules, legA, legB);
    double hysteresis = rules.hysteresis(legA.collider(), legB.collider());
    if (!leap && earlier != null) {
      takesOver = approach.isWithin(earlier.widenedBy(hysteresis), 0);
    }
    Ending ending = firstEnding(a, b);
    boolean handsOver =
        threshold != null
            && ending == Ending.GOES_ON
            && approach.isWithin(threshold.widenedBy(hysteresis), 1);
    double uncertainty = a.uncertaintyWith(b);
    boolean matters =
        takesOver
            || handsOver
            || (threshold != null
                && approach.firstWithin(
                        rules.opening(threshold, legA.collider(), legB.collider(), uncertainty),
                        0,
                        1)
                    != Approach.NEVER);
    if (!matters) {
      return null;
    }
    boolean held = a.held() || b.held();
    double closing = start == end ? closingAtInstant(a, b, start) : 0;
    return new Span(
        a.era(),
        legA,
        legB,
        site,
        start,
        end,
        ending,
        threshold,
        held,
        uncertainty,
        closing,
        takesOver,
        handsOver,
        null);
  }

  /** Sweeps share a lone instant only if one is a hold, so at most the other moves. */
  private double closingAtInstant(Sweep a, Sweep b, long time) {
    Sweep mover = a.from().equals(a.to()) ? b : a;
    if (mover.from().equals(mover.to())) {
      return 0;
    }
    Span.aim(approach, rules, onwardFrom(a, time), onwardFrom(b, time));
    approach.separationAt(0, separation);
    return approach.closingSpeedAt(0, separation) / ((double) (mover.end() - time) / 1e6);
  }

  private static Leg onwardFrom(Sweep sweep, long time) {
    return new Leg(sweep.body(), sweep.state().collider(), sweep.poseAt(time), sweep.to());
  }

  /**
   * A leaping sweep comes twice: where it lands, and as an echo where it was. An encounter from
   * before the leap is carried on by the echo, and anything else is left to the sweep itself.
   */
  static boolean areTheCopiesToCheck(Sweep a, Sweep b, long start, boolean takesOver) {
    return a.echo() == (takesOver && a.leapsAt(start))
        && b.echo() == (takesOver && b.leapsAt(start));
  }

  private @Nullable Clearance thresholdBefore(Sweep a, Sweep b, long time) {
    FilterState stateA = a.stateBefore(time);
    FilterState stateB = b.stateBefore(time);
    return stateA == null || stateB == null ? null : rules.threshold(stateA, stateB);
  }

  private boolean wasWithin(Clearance threshold, Sweep a, Sweep b, long time) {
    Span.aim(approach, rules, stillBefore(a, time), stillBefore(b, time));
    return approach.isWithin(threshold.widenedBy(hysteresisBefore(rules, a, b, time)), 0);
  }

  static double hysteresisBefore(PairRules rules, Sweep a, Sweep b, long time) {
    return rules.hysteresis(
        requireNonNull(a.stateBefore(time)).collider(),
        requireNonNull(b.stateBefore(time)).collider());
  }

  static Leg stillBefore(Sweep sweep, long time) {
    Transform pose = sweep.poseBefore(time);
    FilterState state = requireNonNull(sweep.stateBefore(time));
    return new Leg(sweep.body(), state.collider(), pose, pose);
  }

  static Ending firstEnding(Sweep a, Sweep b) {
    if (a.end() != b.end()) {
      return a.end() < b.end() ? a.ending() : b.ending();
    }
    if (a.ending() == Ending.LEAVES || b.ending() == Ending.LEAVES) {
      return Ending.LEAVES;
    }
    // If only one vanishes, its last moment falls in the other's next sweep.
    return a.ending() == b.ending() ? a.ending() : Ending.GOES_ON;
  }
}
