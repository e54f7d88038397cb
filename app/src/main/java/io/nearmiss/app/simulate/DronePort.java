package io.nearmiss.app.simulate;

import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Two launch pads, and the traffic control for their drones. A drone from each pad flies at once,
 * on routes that cross at different heights. Flights are planned clear of all others; now and then
 * a pair is given nearly the same height by mistake.
 */
final class DronePort {
  static final int DRONES = 24;
  static final double WIDTH = 200;
  static final double DEPTH = 220;
  static final double PAD_TOP = 0.2;
  static final Vector3 PAD = new Vector3(54, 40, PAD_TOP);

  private static final int STANDS_ACROSS = 4;
  private static final double STAND_SPACING = 14;
  private static final double STAND_HEIGHT = PAD_TOP + 0.125;
  private static final double DRONE_HEIGHT = 0.25;
  private static final double LOWEST_LEVEL = 20;
  private static final double LEVEL_SPACING = 5;
  private static final int LEVELS = 7;

  /** Between centres: the scene's limits, the drones' size and a little more. */
  private static final double KEEP_ACROSS = 13;

  private static final double KEEP_ABOVE = 4.5;
  private static final double LEVEL_MISTAKEN = 0.35;

  /** A drone, which may have a partner on the other pad. */
  private final class Drone extends SimulatedBody {
    private final Vector3 stand;
    private final int pair;
    private @Nullable Flight flight;

    Drone(int number, int pair, Vector3 stand) {
      super("drone", number);
      this.pair = pair;
      this.stand = stand;
    }

    @Override
    void advance(double time, double step) {
      if (time >= landings[pair]) {
        plan(pair, time, time + random.nextDouble(24, 34), nextGap());
      }
      if (flight != null) {
        flight.place(this, time);
      }
    }
  }

  private final Vector3 centre;
  private final SplittableRandom random;
  private final List<Drone> drones = new ArrayList<>();

  /** When both drones of each pair are back. */
  private final double[] landings;

  /** The first flights cross at times before and after the start, so the sky is busy at once. */
  DronePort(Vector3 centre, int firstNumber, int size, SplittableRandom random) {
    this.centre = centre;
    this.random = random;
    landings = new double[(size + 1) / 2];
    for (int i = 0; i < size; i++) {
      int pair = i / 2;
      int row = pair / STANDS_ACROSS;
      Vector3 onPad =
          new Vector3(
              (pair % STANDS_ACROSS - 1.5) * STAND_SPACING,
              (row - 1) * STAND_SPACING,
              STAND_HEIGHT);
      drones.add(new Drone(firstNumber + i, pair, pad(i % 2).plus(onPad)));
    }
    // In the first port, incidents come at once, so that a demo has them to show.
    double[] opening =
        firstNumber == 1 ? new double[] {1.5, Incidents.BUMP, 0.7, 2} : new double[0];
    for (int pair = 0; pair < landings.length; pair++) {
      boolean staged = pair < opening.length;
      plan(
          pair,
          Double.NEGATIVE_INFINITY,
          staged ? 2.5 + 2 * pair : random.nextDouble(-50, 25),
          staged ? opening[pair] : nextGap());
    }
  }

  List<? extends SimulatedBody> drones() {
    return drones;
  }

  Vector3 centre() {
    return centre;
  }

  /** The middle of the western (0) or eastern (1) pad, on the ground. */
  Vector3 pad(int side) {
    return centre.plus(new Vector3(side == 0 ? -55 : 55, -55, 0));
  }

  Vector3 mast() {
    return centre.plus(new Vector3(0, -80, 0));
  }

  /** The height between a pair where they cross, or NaN if they are to keep their levels. */
  private double nextGap() {
    return random.nextDouble() < LEVEL_MISTAKEN ? Incidents.gap(random, 0.6, 2.4) : Double.NaN;
  }

  /** Tries other routes, and ever later times: in the end the sky is empty, so one is clear. */
  private void plan(int pair, double now, double crossingTime, double gap) {
    List<Drone> members = drones.subList(2 * pair, Math.min(2 * pair + 2, drones.size()));
    for (int attempt = 0; ; attempt++) {
      List<Flight> flights = draft(members, crossingTime + 0.004 * attempt * attempt, gap);
      boolean apart =
          flights.size() == 1 || !Double.isNaN(gap) || keepApart(flights.get(0), flights.get(1));
      if (apart
          && flights.stream().allMatch(flight -> flight.takeOff() > now && isClear(flight, pair))) {
        for (int i = 0; i < members.size(); i++) {
          members.get(i).flight = flights.get(i);
        }
        landings[pair] = flights.stream().mapToDouble(Flight::landing).max().orElseThrow();
        return;
      }
    }
  }

  private List<Flight> draft(List<Drone> members, double crossingTime, double gap) {
    Vector3 via =
        centre.plus(new Vector3(random.nextDouble(-50, 50), random.nextDouble(-15, 65), 0));
    double height = level();
    List<Flight> flights = new ArrayList<>(2);
    for (Drone drone : members) {
      flights.add(
          new Flight(
              drone.stand,
              Math.PI / 2,
              new Vector3(via.x(), via.y(), height),
              crossingTime,
              random.nextDouble(25, 45)));
      height = Double.isNaN(gap) ? level() : height + DRONE_HEIGHT + gap;
    }
    return flights;
  }

  private double level() {
    return LOWEST_LEVEL + LEVEL_SPACING * random.nextInt(LEVELS);
  }

  private boolean isClear(Flight flight, int pair) {
    for (Drone other : drones) {
      if (other.pair != pair && other.flight != null && !keepApart(flight, other.flight)) {
        return false;
      }
    }
    return true;
  }

  /** Skips ahead by the time that the two would need to close the gap at their top speeds. */
  private static boolean keepApart(Flight a, Flight b) {
    double end = Math.min(a.landing(), b.landing());
    for (double time = Math.max(a.takeOff(), b.takeOff()); time < end; ) {
      Vector3 offset = a.position(time).minus(b.position(time));
      double across = Math.sqrt(offset.x() * offset.x() + offset.y() * offset.y()) - KEEP_ACROSS;
      double above = Math.abs(offset.z()) - KEEP_ABOVE;
      if (across < 0 && above < 0) {
        return false;
      }
      time += 0.05 + Math.max(across / (2 * Flight.TOP_SPEED), above / (2 * Flight.TOP_CLIMB));
    }
    return true;
  }
}
