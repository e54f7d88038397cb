package io.nearmiss.app.simulate;

import io.nearmiss.app.simulate.Lane.Crossing;
import io.nearmiss.app.simulate.Lane.Trip;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A robot or forklift. It follows the lanes, keeps behind the vehicle ahead, takes its turn at
 * junctions, yields at crossings and stops at racks to load. Now and then it brakes late or drifts.
 */
final class Vehicle extends SimulatedBody {
  /** The sizes are those of the scene's models. */
  enum Kind {
    ROBOT("amr", 0.55, 0.375, 1.6),
    FORKLIFT("forklift", 1.3, 0.55, 2.0);

    final String prefix;
    final double halfLength;
    final double halfWidth;
    final double topSpeed;

    Kind(String prefix, double halfLength, double halfWidth, double topSpeed) {
      this.prefix = prefix;
      this.halfLength = halfLength;
      this.halfWidth = halfWidth;
      this.topSpeed = topSpeed;
    }
  }

  private static final String LOADED = "amr-loaded";
  private static final double LOADED_HALF_WIDTH = 0.5;
  private static final double ACCELERATION = 1;
  private static final double BRAKING = 1;
  private static final double LATE_BRAKING = 2.5;
  private static final double TURN_RADIUS = 1.5;
  private static final double TURN_SPEED = 1.3;
  private static final double STANDOFF = 0.9;

  /** From the bumper to the centre of a junction, or of a crossing, while waiting for it. */
  private static final double STOP_LINE = 2;

  /** How far into the next lane a vehicle is out of the junction. */
  private static final double CLEAR = 2.5;

  private static final double DRIFT_START = 7;
  private static final double DRIFT_LENGTH = 16;

  // Chances on each lane.
  private static final double LOADS = 0.45;
  private static final double BRAKES_LATE = 0.35;
  private static final double DRIFTS = 0.05;

  private final Kind kind;
  private final SplittableRandom random;
  private final double cruisingSpeed;
  private double odometer;
  private double speed;

  /** On the lane that it is in, or has been let into. */
  private Trip trip;

  /** The lane before, for as long as it holds the junction between the two. */
  private @Nullable Lane leaving;

  private @Nullable Trip ahead;

  private double standoff = STANDOFF;
  private double loadAt = Double.POSITIVE_INFINITY;
  private double loadingLeft;

  /** The farthest it will stray to the north on this lane. */
  private double drift;

  /** Places a vehicle behind any that the lane has already. */
  Vehicle(Kind kind, int number, Lane lane, double along, SplittableRandom random) {
    super(kind.prefix, number);
    this.kind = kind;
    this.random = random;
    cruisingSpeed = kind.topSpeed * random.nextDouble(0.85, 1);
    speed = cruisingSpeed / 2;
    if (random.nextInt(5) < 2) {
      swapLoad();
    }
    ahead = lane.trips.peekLast();
    trip = new Trip(this, lane, -along);
    lane.trips.addLast(trip);
    place();
  }

  double odometer() {
    return odometer;
  }

  double halfLength() {
    return kind.halfLength;
  }

  double halfWidth() {
    return model.isEmpty() ? kind.halfWidth : LOADED_HALF_WIDTH;
  }

  boolean isMoving() {
    return speed > 0;
  }

  /** Whether, this far along its lane, it is on a crossing or too close to stop for it. */
  boolean endangers(Crossing crossing, double along) {
    return along > stopFor(crossing.along) - 2.5 && along < crossing.along + kind.halfLength + 1.2;
  }

  void load(double seconds) {
    speed = 0;
    loadingLeft = seconds;
    loadAt = Double.POSITIVE_INFINITY;
  }

  /** On this lane it will stop with this gap to a vehicle that stands ahead; negative is a bump. */
  void brakeLate(double gap) {
    standoff = gap;
  }

  /** In this aisle it will stray until it has this gap to the racks. */
  void driftToRacks(double gap) {
    drift = Floor.AISLE_HALF_WIDTH - halfWidth() - gap;
  }

  @Override
  void advance(double time, double step) {
    if (loadingLeft > 0) {
      loadingLeft -= step;
      if (loadingLeft <= 0) {
        swapLoad();
      }
      return;
    }
    if (leaving == null) {
      askForJunction();
    }
    drive(step);
    double along = trip.along();
    if (leaving != null && along >= CLEAR) {
      leaving.trips.removeFirst();
      leaving.end.taken = false;
      leaving = null;
    }
    if (along >= loadAt - 1e-6) {
      load(random.nextDouble(2, 5));
    }
    place();
  }

  private void swapLoad() {
    model = kind == Kind.ROBOT && model.isEmpty() ? LOADED : "";
  }

  private double stopFor(double along) {
    return along - STOP_LINE - kind.halfLength;
  }

  /** It enters only if it can leave, so junctions never jam. */
  private void askForJunction() {
    Lane lane = trip.lane();
    double braking = speed * speed / (2 * BRAKING) + 0.3;
    if (trip.along() < stopFor(lane.length) - braking
        || lane.end.taken
        || !trip.equals(lane.trips.peekFirst())) {
      return;
    }
    Lane exit = chooseExit(lane.end.exits);
    Trip last = exit.trips.peekLast();
    if (last == null || behind(last, STANDOFF) > CLEAR + 0.1) {
      lane.end.taken = true;
      leaving = lane;
      ahead = last;
      trip = new Trip(this, exit, trip.start() + lane.length);
      exit.trips.addLast(trip);
      plan();
    }
  }

  /** Taking the emptier lane spreads the traffic, which would otherwise circle along the walls. */
  private Lane chooseExit(List<Lane> exits) {
    Lane first = exits.get(0);
    Lane last = exits.get(exits.size() - 1);
    return first.crowding() + random.nextDouble(0.08) < last.crowding() + random.nextDouble(0.08)
        ? first
        : last;
  }

  /** Decides what it will do on the rest of its lane. */
  void plan() {
    Lane lane = trip.lane();
    standoff = random.nextDouble() < BRAKES_LATE ? Incidents.gap(random, 0.05, 0.25) : STANDOFF;
    drift = 0;
    if (lane.runsBetweenRacks()) {
      double chance = random.nextDouble();
      double shelf = random.nextDouble(9, lane.length - 8);
      if (chance < LOADS && shelf > trip.along() + 1) {
        loadAt = shelf;
      } else if (chance > 1 - DRIFTS && trip.along() < DRIFT_START) {
        driftToRacks(random.nextDouble(0.2, 0.4));
      }
    }
  }

  private double behind(Trip other, double gap) {
    return other.along() - other.vehicle().kind.halfLength - gap - kind.halfLength;
  }

  private void drive(double step) {
    Lane lane = trip.lane();
    double along = trip.along();
    double room = Math.min(loadAt, stopFor(lane.length)) - along;
    for (Crossing crossing : lane.crossings) {
      if (along < crossing.along && crossing.people > 0) {
        room = Math.min(room, stopFor(crossing.along) - along);
      }
    }
    double squaredLimit = 2 * BRAKING * room;
    if (ahead != null) {
      double gap = behind(ahead, standoff) - along;
      room = Math.min(room, gap);
      squaredLimit =
          Math.min(squaredLimit, 2 * (standoff < STANDOFF ? LATE_BRAKING : BRAKING) * gap);
    }
    if (leaving != null && leaving.yaw != lane.yaw && along < TURN_RADIUS) {
      double toBend = Math.max(0, -TURN_RADIUS - along);
      squaredLimit = Math.min(squaredLimit, TURN_SPEED * TURN_SPEED + 2 * BRAKING * toBend);
    }
    if (room < 1e-9) {
      speed = 0;
      return;
    }
    speed = Math.min(Math.min(speed + ACCELERATION * step, cruisingSpeed), Math.sqrt(squaredLimit));
    odometer += Math.min(speed * step, room);
  }

  private void place() {
    Lane lane = trip.lane();
    double along = trip.along();
    if (leaving != null && leaving.yaw != lane.yaw && along < TURN_RADIUS) {
      placeOnBend(leaving, lane, along);
      return;
    }
    x = lane.x + lane.dx * along;
    y = lane.y + lane.dy * along;
    yaw = lane.yaw;
    if (drift != 0 && along > DRIFT_START && along < DRIFT_START + DRIFT_LENGTH) {
      double angle = 2 * Math.PI * (along - DRIFT_START) / DRIFT_LENGTH;
      y += drift * (1 - Math.cos(angle)) / 2;
      yaw += lane.dx * drift * Math.PI / DRIFT_LENGTH * Math.sin(angle);
    }
  }

  private void placeOnBend(Lane from, Lane to, double along) {
    double angle = Math.max(0, along + TURN_RADIUS) / (2 * TURN_RADIUS) * Math.PI / 2;
    double forwards = Math.min(along, -TURN_RADIUS) + TURN_RADIUS * Math.sin(angle);
    double sideways = TURN_RADIUS * (1 - Math.cos(angle));
    x = to.x + from.dx * forwards + to.dx * sideways;
    y = to.y + from.dy * forwards + to.dy * sideways;
    yaw = from.yaw + (from.dx * to.dy - from.dy * to.dx) * angle;
  }
}
