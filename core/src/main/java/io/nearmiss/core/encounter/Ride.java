package io.nearmiss.core.encounter;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.WireFormat;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides, for a carrier and a body that may ride it, which of their events are told.
 *
 * <p>Someone who walks up to a standing vehicle may be about to board, so the events are withheld.
 * They are dropped if the person gets in, and told if the vehicle moves or the person goes away.
 * Someone aboard raises nothing, but must keep up with the vehicle to stay so.
 */
final class Ride {
  /**
   * How the two stand at the start or the end of a span.
   *
   * @param inside whether the rider's position is over or under a part of the carrier
   * @param apart whether they are further from touching than the hysteresis
   * @param noise that of the two together
   */
  record Stance(
      long time,
      Transform carrierPose,
      Vector3 rider,
      boolean inside,
      boolean touching,
      boolean apart,
      double noise) {
    Vector3 carrier() {
      return carrierPose.position();
    }
  }

  /** The order is part of the stored format. */
  private enum Phase {
    ON_FOOT,
    BESIDE,
    ABOARD
  }

  /**
   * A carrier stands if it is slower than this, in m/s, and has moved less than this, in metres.
   */
  private static final double REST = 0.1;

  /** A rider is left behind if the carrier goes this far, and the rider not half as far. */
  private static final double LEFT_BEHIND = 1;

  /**
   * Bodies that are first seen touching do not ride together if their velocities differ by this.
   */
  private static final double STRUCK_SPEED = 1;

  /** The first velocities of noisy bodies are this far out, a second, for a metre of noise. */
  private static final double SPEED_PER_NOISE = 4;

  /** Nobody takes longer than this to climb in, so a contact that lasts longer is told. */
  private static final long LONGEST_CLIMB = 10_000_000;

  private static final int MOST_WITHHELD = 32;

  private Phase phase = Phase.ON_FOOT;
  private final List<Event> withheld = new ArrayList<>();

  /** The events that end what has been told so far, should the rider board. */
  private final List<Event> ending = new ArrayList<>();

  // Where the two were when the phase began, or when the rider was last seen to keep up.
  private Vector3 carrierFrom = Vector3.ZERO;
  private Vector3 riderFrom = Vector3.ZERO;

  /** Where the carrier was when its rider was last at hand. */
  private Vector3 partedAt = Vector3.ZERO;

  /**
   * The ride of a pair whose watch begins with a span.
   *
   * @param headingUnknown whether the carrier may yet turn out to face another way
   */
  static Ride firstSeen(Stance start, Stance end, boolean headingUnknown) {
    Ride ride = new Ride();
    boolean together =
        speed(start, end, stance -> stance.carrier().minus(stance.rider()))
            < STRUCK_SPEED + SPEED_PER_NOISE * start.noise();
    if (together && headingUnknown && !start.apart()) {
      ride.enter(Phase.ABOARD, start);
    } else if (together && start.touching()) {
      ride.enter(start.inside() || !stands(start, end) ? Phase.ABOARD : Phase.BESIDE, start);
    }
    return ride;
  }

  boolean isAboard() {
    return phase == Phase.ABOARD;
  }

  /** Whether users have been told of the encounter that is open. */
  boolean isTold() {
    return phase == Phase.ON_FOOT || !ending.isEmpty();
  }

  /**
   * Takes up a span before it is walked.
   *
   * @param endingNow gives the events that would end the open encounter at the span's start
   * @return whether a rider has turned out to be on foot, so that an encounter must begin anew
   */
  boolean before(
      Stance start,
      Stance end,
      boolean held,
      Supplier<List<Event>> endingNow,
      Consumer<Event> events) {
    if (phase == Phase.ABOARD) {
      partedAt = start.apart() ? partedAt : start.carrier();
      boolean off = !held && (hasMovedFrom(partedAt, start) || isLeftBehind(start));
      if (off || held) {
        enter(off ? Phase.ON_FOOT : Phase.ABOARD, start);
      }
      return off;
    }
    boolean carrierHasMoved = hasMovedFrom(carrierFrom, start);
    if (phase == Phase.BESIDE && (carrierHasMoved || hasWaitedLong(start))) {
      tell(events);
      enter(carrierHasMoved ? Phase.ON_FOOT : Phase.BESIDE, start);
      ending.addAll(carrierHasMoved ? List.of() : endingNow.get());
    }
    // Someone who is struck on the move does not become a rider when the vehicle stops.
    if (phase == Phase.ON_FOOT && stands(start, end) && !start.touching()) {
      enter(Phase.BESIDE, start);
      ending.addAll(endingNow.get());
    }
    return false;
  }

  /** Takes an event of the span that is being walked. */
  void pass(Event event, Consumer<Event> events) {
    if (phase == Phase.ON_FOOT) {
      events.accept(event);
    } else if (phase == Phase.BESIDE) {
      withheld.add(event);
    }
  }

  /**
   * Takes the span that was walked.
   *
   * @param open whether an encounter is open at its end
   * @param insideAt whether the rider would be inside at its end, were the carrier at some position
   */
  void after(
      Stance start, Stance end, boolean open, Predicate<Vector3> insideAt, Consumer<Event> events) {
    if (phase == Phase.BESIDE && isRunOver(start, end)) {
      tell(events);
      enter(Phase.ON_FOOT, end);
    } else if (phase == Phase.BESIDE && hasClimbedIn(end, insideAt)) {
      withheld.clear();
      ending.forEach(events);
      ending.clear();
      enter(Phase.ABOARD, end);
    } else if (phase == Phase.BESIDE && !open) {
      tell(events);
    } else if (phase == Phase.ABOARD && !end.apart() && (hasKeptUp(end) || hasWalked(start, end))) {
      enter(Phase.ABOARD, end);
    }
  }

  /** Tells what was withheld. */
  void tell(Consumer<Event> events) {
    withheld.forEach(events);
    withheld.clear();
    ending.clear();
  }

  /** Whether it was the carrier's own move or turn that put the rider inside it. */
  private static boolean isRunOver(Stance start, Stance end) {
    if (start.inside() || !end.inside()) {
      return false;
    }
    Vector3 part = end.carrierPose().inverse().apply(end.rider());
    double ofPart = speed(start, end, stance -> stance.carrierPose().apply(part));
    return ofPart > Math.max(REST + start.noise(), speed(start, end, Stance::rider));
  }

  /**
   * A carrier that creeps forward seems to stand, so the rider must be inside where it stood too.
   */
  private boolean hasClimbedIn(Stance now, Predicate<Vector3> insideAt) {
    return now.inside()
        && now.rider().minus(riderFrom).length() >= now.carrier().minus(carrierFrom).length()
        && insideAt.test(carrierFrom);
  }

  private boolean hasWaitedLong(Stance now) {
    return withheld.size() >= MOST_WITHHELD
        || withheld.stream()
            .anyMatch(
                event ->
                    event.getType() == EventType.COLLISION
                        && now.time() - Micros.of(event.getTime()) > LONGEST_CLIMB);
  }

  private static boolean hasMovedFrom(Vector3 place, Stance now) {
    return now.carrier().minus(place).length() > REST + 2 * now.noise();
  }

  private boolean hasKeptUp(Stance now) {
    return now.carrier().minus(carrierFrom).length() > LEFT_BEHIND + 2 * now.noise()
        && !isLeftBehind(now);
  }

  /** Steps taken while the carrier stands must not count as keeping up with it later. */
  private boolean hasWalked(Stance start, Stance end) {
    return stands(start, end) && end.rider().minus(riderFrom).length() > REST + 2 * end.noise();
  }

  private boolean isLeftBehind(Stance now) {
    double driven = now.carrier().minus(carrierFrom).length();
    return driven > LEFT_BEHIND + 2 * now.noise()
        && now.rider().minus(riderFrom).length() < driven / 2;
  }

  private static boolean stands(Stance start, Stance end) {
    return speed(start, end, Stance::carrier) <= REST + start.noise();
  }

  private static double speed(Stance start, Stance end, Function<Stance, Vector3> place) {
    double seconds = (double) (end.time() - start.time()) / 1e6;
    return seconds == 0 ? 0 : place.apply(end).minus(place.apply(start)).length() / seconds;
  }

  private void enter(Phase next, Stance now) {
    phase = next;
    carrierFrom = now.carrier();
    riderFrom = now.rider();
    partedAt = now.carrier();
  }

  @SuppressWarnings("EnumOrdinal")
  void writeTo(DataOutput out) throws IOException {
    out.writeByte(phase.ordinal());
    for (List<Event> events : List.of(withheld, ending)) {
      Fields.writeList(
          out, events, (event, to) -> Fields.writeBytes(to, WireFormat.EVENTS.encode(event)));
    }
    Fields.writeVector(out, carrierFrom);
    Fields.writeVector(out, riderFrom);
    Fields.writeVector(out, partedAt);
  }

  static Ride readFrom(DataInput in) throws IOException {
    Ride ride = new Ride();
    ride.phase = Phase.values()[in.readByte()];
    for (List<Event> events : List.of(ride.withheld, ride.ending)) {
      events.addAll(
          Fields.readList(
              in, from -> WireFormat.EVENTS.decode(requireNonNull(Fields.readBytes(from)))));
    }
    ride.carrierFrom = Fields.readVector(in);
    ride.riderFrom = Fields.readVector(in);
    ride.partedAt = Fields.readVector(in);
    return ride;
  }
}
