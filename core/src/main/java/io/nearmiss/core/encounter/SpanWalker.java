package io.nearmiss.core.encounter;

import static io.nearmiss.geometry.Approach.NEVER;

import io.nearmiss.core.detect.Projection;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Workspace;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks through one span from crossing to crossing, and gives the events. One per thread. */
final class SpanWalker {
  /**
   * A search that gives up says "within" where the next may say "beyond". The walk then moves on by
   * this fraction of the span, so that it always finishes.
   */
  static final double NUDGE = 1.0 / 64;

  private final Scene scene;
  private final PairRules rules;

  private final Consumer<Event> events;
  private final Approach approach = new Approach(new Workspace());
  private final Separation separation = new Separation();

  private final WarningWalker warnings;

  SpanWalker(Scene scene, Consumer<Event> events) {
    this.scene = scene;
    this.rules = new PairRules(scene);

    this.events = events;
    this.warnings = new WarningWalker(rules, approach, this::moment, events);
  }

  /** Takes the encounter that is open at the span's start, and returns the one open at its end. */
  @Nullable Encounter walk(Span span, @Nullable Encounter openAtStart) {
    Clearance threshold = span.threshold();
    if (threshold == null) {
      end(openAtStart, span.start(), EndReason.UNWATCHED);
      return null;
    }
    Projection projection = span.projection();
    if (projection != null) {
      Span.aim(approach, rules, span.a(), span.b(), projection.furthest());
      return warnings.walk(span, projection, threshold, openAtStart);
    }
    Span.aim(approach, rules, span.a(), span.b());
    Encounter open = openAtStart;
    double at = 0;
    for (int place = 0; at <= 1; place++) {
      boolean fresh = open == null;
      if (open == null) {
        at =
            approach.firstWithin(
                rules.opening(
                    threshold, span.a().collider(), span.b().collider(), span.uncertainty()),
                at,
                1);
        if (at == NEVER) {
          return null;
        }
        open = begin(span, moment(span, threshold, at, span.timeAt(at)), place);
      }
      double left = follow(span, threshold, open, at);
      if (left == NEVER) {
        return carryOver(span, threshold, open);
      }
      open = null;
      at = fresh && left == at ? left + NUDGE : left;
    }
    return null;
  }

  /** Ends an encounter as it was last seen. */
  void end(@Nullable Encounter encounter, long time, EndReason reason) {
    if (encounter == null) {
      return;
    }
    if (encounter.isColliding()) {
      emit(encounter, EventType.SEPARATED, time, reason);
    }
    emit(encounter, encounter.soonest == null ? EventType.ENDED : EventType.CLEARED, time, reason);
  }

  long undecided() {
    return approach.undecided() + warnings.undecided();
  }

  private Encounter begin(Span span, Moment first, int place) {
    String id = EncounterIds.of(span, first.time(), place);
    Encounter encounter =
        new Encounter(id, span.a().id(), span.b().id(), span.site(), first.time(), first);
    encounter.solid =
        rules.collider(span.a().collider()).solid() && rules.collider(span.b().collider()).solid();
    emit(encounter, EventType.NEAR_MISS, first.time(), null);
    return encounter;
  }

  /** Follows an encounter from a fraction on. Returns where it ended, or NEVER if it goes on. */
  private double follow(Span span, Clearance threshold, Encounter encounter, double from) {
    double hysteresis = rules.hysteresis(span.a().collider(), span.b().collider());
    Clearance apart = Clearance.of(hysteresis);
    Clearance reach = threshold.widenedBy(hysteresis);
    double at = from;
    double touched = NEVER;
    double left = NEVER;
    while (at <= 1) {
      if (encounter.isColliding()) {
        at = approach.firstBeyond(apart, at, 1);
        if (at != NEVER) {
          long time = see(span, threshold, encounter, at);
          emit(encounter, EventType.SEPARATED, time, partingReason(span, time));
          at = at == touched ? Math.min(at + NUDGE, 1) : at;
        }
      } else {
        double touch = touched == 1 ? NEVER : approach.firstWithin(Clearance.CONTACT, at, 1);
        left = approach.firstBeyond(reach, at, Math.min(touch, 1));
        if (left != NEVER || touch == NEVER) {
          break;
        }
        emit(encounter, encounter.contact(), see(span, threshold, encounter, touch), null);
        at = touch;
        touched = touch;
      }
    }
    double closest = approach.closest(from, Math.min(left, 1), encounter.closest.distance());
    if (closest != NEVER) {
      // A least distance at the very end is dated at the next pose, because the next span finds
      // the same distance there and does not replace it.
      long time = closest == 1 && left == NEVER ? span.end() : span.timeAt(closest);
      encounter.closest = moment(span, threshold, closest, time);
    }
    if (left != NEVER) {
      long time = see(span, threshold, encounter, left);
      end(encounter, time, partingReason(span, time));
    }
    return left;
  }

  private @Nullable Encounter carryOver(Span span, Clearance threshold, Encounter encounter) {
    see(span, threshold, encounter, 1);
    if (span.handsOver()) {
      return encounter;
    }
    end(encounter, span.end(), partingReason(span, span.end()));
    return null;
  }

  /** The end of the watch wins a tie with parting. */
  static EndReason partingReason(Span span, long time) {
    if (time != span.end()) {
      return EndReason.APART;
    }
    return switch (span.ending()) {
      case GOES_ON -> EndReason.APART;
      case LEAVES, VANISHES -> EndReason.UNWATCHED;
      case RECONFIGURED -> EndReason.RECONFIGURED;
    };
  }

  private void emit(Encounter encounter, EventType type, long time, @Nullable EndReason reason) {
    events.accept(encounter.next(type, time, reason, scene.origin()));
  }

  /** Brings an encounter up to a fraction of the span, and returns that time. */
  private long see(Span span, Clearance threshold, Encounter encounter, double fraction) {
    encounter.latest = moment(span, threshold, fraction, span.timeAt(fraction));
    return encounter.latest.time();
  }

  private Moment moment(Span span, Clearance threshold, double fraction, long time) {
    approach.separationAt(fraction, separation);
    double seconds = (double) (span.end() - span.start()) / 1e6;
    return new Moment(
        time,
        rules.collider(span.a().collider()).className(),
        rules.collider(span.b().collider()).className(),
        separation.distance(),
        threshold,
        separation.pointA(),
        separation.pointB(),
        separation.normal(),
        seconds == 0
            ? span.closingIfInstant()
            : approach.closingSpeedAt(fraction, separation) / seconds,
        span.held(),
        span.uncertainty());
  }
}
