package io.nearmiss.app.simulate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A straight one-way lane from the centre of one junction to the centre of the next. */
final class Lane {
  /** Where lanes meet. One vehicle at a time may pass through. */
  static final class Junction {
    final double x;
    final double y;
    final List<Lane> exits = new ArrayList<>(2);
    boolean taken;

    Junction(double x, double y) {
      this.x = x;
      this.y = y;
    }
  }

  /** Where people cross, and how many are crossing now. */
  static final class Crossing {
    final Lane lane;
    final double along;
    int people;

    Crossing(Lane lane, double along) {
      this.lane = lane;
      this.along = along;
    }
  }

  /** One vehicle's trip down a lane, which it entered with its odometer at {@code start}. */
  record Trip(Vehicle vehicle, Lane lane, double start) {
    /** Negative before the lane's start, and beyond its length once the vehicle has left. */
    double along() {
      return vehicle.odometer() - start;
    }
  }

  final double x;
  final double y;
  final double dx;
  final double dy;
  final double yaw;
  final double length;
  final Junction end;

  /** In the order of travel; none on a lane between racks. */
  final Crossing[] crossings;

  /** Foremost first. */
  final Deque<Trip> trips = new ArrayDeque<>(4);

  Lane(Junction start, Junction end, double... crossingsAlong) {
    this.end = end;
    x = start.x;
    y = start.y;
    dx = Math.signum(end.x - x);
    dy = Math.signum(end.y - y);
    yaw = Math.atan2(dy, dx);
    length = Math.abs(end.x - x) + Math.abs(end.y - y);
    crossings = new Crossing[crossingsAlong.length];
    for (int i = 0; i < crossings.length; i++) {
      crossings[i] = new Crossing(this, crossingsAlong[i]);
    }
  }

  /** Vehicles per metre. */
  double crowding() {
    return trips.size() / length;
  }

  boolean runsBetweenRacks() {
    return dy == 0;
  }
}
