package io.nearmiss.core.encounter;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.detect.Span.Leg;
import io.nearmiss.core.encounter.Ride.Stance;
import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Capsule;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries a chain through its next span, and passes the events of a carrier through its ride. */
final class ChainWalker {
  /** A line that reaches above and below any vehicle, to tell what is within its footprint. */
  private static final Shape PLUMB_LINE =
      new Capsule(1e-3, new Vector3(0, 0, -10), new Vector3(0, 0, 10));

  private final PairRules rules;
  private final SpanWalker walker;
  private final Consumer<Event> events;
  private final Approach approach = new Approach(new Workspace());

  /** Where the walker's events go just now. */
  private Consumer<Event> outlet;

  ChainWalker(Scene scene, Consumer<Event> events) {
    this.rules = new PairRules(scene);
    this.events = events;
    this.outlet = events;
    this.walker = new SpanWalker(scene, this::send);
  }

  private void send(Event event) {
    outlet.accept(event);
  }

  /** Takes the chain that ends at the span's start, if any, and returns the one at its end. */
  Chain walk(Span span, @Nullable Chain chain) {
    Encounter open = chain == null ? null : chain.encounter();
    Ride ride = chain == null ? null : chain.ride();
    boolean aCarries = rules.carries(span.a().collider(), span.b().collider());
    if (!aCarries && !rules.carries(span.b().collider(), span.a().collider())) {
      if (ride != null) {
        ride.tell(events);
        open = ride.isAboard() ? null : open;
      }
      return new Chain(span.end(), walker.walk(span, open), null);
    }
    Leg carrier = aCarries ? span.a() : span.b();
    Leg rider = aCarries ? span.b() : span.a();
    Stance start = stance(span.start(), carrier, rider, Leg::from);
    Stance end = stance(span.end(), carrier, rider, Leg::to);
    if (ride == null) {
      boolean facesTravel = rules.scene().models().get(carrier.collider()).facesTravel();
      ride = open == null ? Ride.firstSeen(start, end, facesTravel) : new Ride();
    }
    return walk(span, open, ride, start, end, rules.collider(carrier.collider()).shape());
  }

  private Chain walk(
      Span span, @Nullable Encounter open, Ride ride, Stance start, Stance end, Shape vehicle) {
    boolean anew = ride.before(start, end, span.held(), () -> ending(open, span.start()), events);
    outlet = event -> ride.pass(event, events);
    Encounter openAtEnd = walker.walk(span, anew ? null : open);
    outlet = events;
    Predicate<Vector3> insideAt =
        place -> covers(vehicle, end.carrierPose(), end.rider().plus(end.carrier()).minus(place));
    ride.after(start, end, openAtEnd != null, insideAt, events);
    return new Chain(span.end(), openAtEnd, ride);
  }

  /** Ends a chain whose next span never came. */
  void abandon(Chain chain) {
    Ride ride = chain.ride();
    if (ride != null) {
      ride.tell(events);
    }
    if (ride == null || !ride.isAboard()) {
      walker.end(chain.encounter(), chain.end(), EndReason.UNWATCHED);
    }
  }

  long undecided() {
    return walker.undecided();
  }

  private List<Event> ending(@Nullable Encounter open, long time) {
    List<Event> ending = new ArrayList<>();
    outlet = ending::add;
    walker.end(open == null ? null : open.copy(), time, EndReason.UNWATCHED);
    outlet = events;
    return ending;
  }

  private Stance stance(long time, Leg carrier, Leg rider, Function<Leg, Transform> when) {
    Collider vehicle = rules.collider(carrier.collider());
    Collider body = rules.collider(rider.collider());
    Transform at = when.apply(carrier);
    Transform riderAt = when.apply(rider);
    approach.set(vehicle.shape(), at, at, body.shape(), riderAt, riderAt);
    boolean apart =
        !approach.isWithin(Clearance.of(rules.hysteresis(vehicle.index(), body.index())), 0);
    boolean touching = !apart && approach.isWithin(Clearance.CONTACT, 0);
    boolean inside = !apart && covers(vehicle.shape(), at, riderAt.position());
    return new Stance(
        time,
        at,
        riderAt.position(),
        inside,
        touching,
        apart,
        rules.noise(vehicle.index(), body.index()));
  }

  private boolean covers(Shape vehicle, Transform pose, Vector3 point) {
    Transform upright = Transform.at(point.x(), point.y(), point.z());
    approach.set(vehicle, pose, pose, PLUMB_LINE, upright, upright);
    return approach.isWithin(Clearance.CONTACT, 0);
  }
}
