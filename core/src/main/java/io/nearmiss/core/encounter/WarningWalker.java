package io.nearmiss.core.encounter;

import static io.nearmiss.geometry.Approach.NEVER;
import static java.util.Objects.requireNonNull;

import io.nearmiss.core.detect.Projection;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.detect.Span.Leg;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks through one span of a pair's projected paths, and gives its warnings. One per thread. */
final class WarningWalker {
  /** Says how the pair stands at a fraction of the span. */
  interface Observer {
    Moment at(Span span, Clearance limit, double fraction, long time);
  }

  /** Times are given to the microsecond, and 0 is kept for a pair that is within the limit. */
  private static final double SOONEST = 1e-6;

  /** A warning that a graze raises is this near to its limit at worst, in metres. */
  private static final double GRAZE = 1e-4;

  private final PairRules rules;
  private final Approach motion;
  private final Observer observer;
  private final Consumer<Event> events;

  /** Follows the two shapes from one moment on, along their projected paths. */
  private final Approach ahead = new Approach(new Workspace());

  private final Separation foreseen = new Separation();

  /** Makes a walker, whose caller aims {@code motion} at each span first. */
  WarningWalker(PairRules rules, Approach motion, Observer observer, Consumer<Event> events) {
    this.rules = rules;
    this.motion = motion;
    this.observer = observer;
    this.events = events;
  }

  /** Takes the warning that is open at the span's start, and returns the one open at its end. */
  @Nullable Encounter walk(
      Span span, Projection projection, Clearance within, @Nullable Encounter openAtStart) {
    Encounter open = openAtStart;
    double at = 0;
    for (int place = 0; at <= 1; place++) {
      boolean fresh = open == null;
      if (open == null) {
        at = motion.firstWithin(projection.raising(), at, 1);
        // The span's end belongs to the next one, whose velocities may differ.
        if (at == NEVER || Math.round(at * length(span)) >= length(span)) {
          return null;
        }
        open = raise(span, projection, within, at, place);
      }
      double hysteresis = rules.hysteresis(span.a().collider(), span.b().collider());
      double left = motion.firstBeyond(projection.lasting(hysteresis), at, 1);
      double until = Math.min(left, 1);
      if (!fresh && left > 0) {
        lookAhead(span, projection, within, open, 0);
      }
      noteContact(span, within, open, at, until);
      lookAhead(span, projection, within, open, until);
      open.latest = observer.at(span, within, until, span.timeAt(until));
      if (left == NEVER && span.handsOver()) {
        return open;
      }
      long time = left == NEVER ? span.end() : span.timeAt(left);
      events.accept(
          open.next(
              EventType.CLEARED,
              time,
              SpanWalker.partingReason(span, time),
              rules.scene().origin()));
      open = null;
      at = fresh && left == at ? left + SpanWalker.NUDGE : left;
    }
    return null;
  }

  long undecided() {
    return ahead.undecided();
  }

  private Encounter raise(
      Span span, Projection projection, Clearance within, double at, int place) {
    long time = span.timeAt(at);
    double horizon = requireNonNull(projection.warn()).raisingSeconds();
    aimAhead(span, projection, at, horizon);
    double share = ahead.firstWithin(within, 0, 1);
    if (share == NEVER) {
      // The path only just reaches the limit, at its far end or in passing.
      share =
          ahead.isWithin(within.widenedBy(GRAZE), 1)
              ? 1
              : Math.min(1, ahead.firstWithin(within.widenedBy(GRAZE), 0, 1));
    }
    ahead.separationAt(share, foreseen);
    Encounter warning =
        new Encounter(
            EncounterIds.of(span, time, place),
            span.a().id(),
            span.b().id(),
            span.site(),
            time,
            observer.at(span, within, at, time));
    Forecast forecast = new Forecast(time, share == 0 ? 0 : rounded(share * horizon));
    warning.soonest = forecast;
    Event event = warning.next(EventType.WARNING, time, null, rules.scene().origin());
    event.setTimeToContact(forecast.timeToContact());
    event.setContactPoint(Encounter.place(foreseen.pointA().plus(foreseen.pointB()).times(0.5)));
    events.accept(event);
    return warning;
  }

  /** Notes the first moment of a range at which the warning comes true. */
  private void noteContact(Span span, Clearance within, Encounter warning, double from, double to) {
    if (least(warning) > 0) {
      double contact = motion.firstWithin(within, from, to);
      if (contact != NEVER) {
        warning.soonest = new Forecast(span.timeAt(contact), 0);
      }
    }
  }

  /** Takes the time to contact at a fraction of the span, if it is the least so far. */
  private void lookAhead(
      Span span, Projection projection, Clearance within, Encounter warning, double at) {
    double least = least(warning);
    if (least == 0) {
      return;
    }
    aimAhead(span, projection, at, least);
    double share = ahead.firstWithin(within, 0, 1);
    if (share != NEVER && rounded(share * least) < least) {
      warning.soonest =
          new Forecast(at == 1 ? span.end() : span.timeAt(at), rounded(share * least));
    }
  }

  private void aimAhead(Span span, Projection projection, double at, double seconds) {
    Span.aim(
        ahead,
        rules,
        straightOn(span.a(), at, projection.velocityA().times(seconds)),
        straightOn(span.b(), at, projection.velocityB().times(seconds)));
  }

  private static Leg straightOn(Leg leg, double at, Vector3 travel) {
    Transform from =
        leg.from().equals(leg.to()) ? leg.from() : Transform.interpolate(leg.from(), leg.to(), at);
    Transform to =
        new Transform(
            from.x() + travel.x(),
            from.y() + travel.y(),
            from.z() + travel.z(),
            from.qx(),
            from.qy(),
            from.qz(),
            from.qw());
    return new Leg(leg.id(), leg.collider(), from, to);
  }

  private static double least(Encounter warning) {
    return requireNonNull(warning.soonest).timeToContact();
  }

  private static double length(Span span) {
    return (double) (span.end() - span.start());
  }

  private static double rounded(double seconds) {
    return Math.max(SOONEST, Math.rint(seconds * 1e6) / 1e6);
  }
}
