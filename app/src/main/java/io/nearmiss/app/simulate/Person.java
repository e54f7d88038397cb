package io.nearmiss.app.simulate;

import io.nearmiss.app.simulate.Lane.Crossing;
import io.nearmiss.app.simulate.Lane.Trip;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A picker, who walks the footpaths, stops at shelves, and waits at each street for a gap in the
 * traffic. Now and then one steps out without looking.
 */
final class Person extends SimulatedBody {
  private enum Errand {
    TO_SHELF,
    TO_KERB,
    WAITING,
    STEPPING_OUT,
    CROSSING,
    TO_OTHER_FOOTPATH
  }

  private static final double RADIUS = 0.25;

  /** From a street's centre line to where people wait. */
  private static final double KERB = 2.4;

  private static final double TURN_RATE = 4;
  private static final double TURNS_BACK = 0.25;
  private static final double DOES_NOT_LOOK = 0.7;

  private final Floor floor;
  private final SplittableRandom random;
  private final int row;
  private final double pace;

  /** Each keeps to a line of their own on the footpath. */
  private final double side;

  private int column;
  private boolean eastwards;
  private Errand errand = Errand.TO_KERB;
  private double targetX;
  private double targetY;
  private double bearing;
  private double pickingLeft;

  /** The gap that they will leave to a vehicle at the next street, or NaN if they look first. */
  private double carelessGap = Double.NaN;

  private @Nullable Trip passing;

  /** Places a person in a block, with {@code toGo} metres of its footpath before them. */
  Person(
      int number,
      Floor floor,
      int row,
      int column,
      boolean eastwards,
      double toGo,
      SplittableRandom random) {
    super("person", number);
    this.floor = floor;
    this.random = random;
    this.row = row;
    this.column = column;
    this.eastwards = eastwards;
    pace = random.nextDouble(1.1, 1.5);
    side = random.nextDouble(-0.3, 0.3);
    x = beforeStreet(KERB + toGo);
    y = lineY();
    enterBlock();
    yaw = bearing;
  }

  void stepOutAtNextStreet(double gap) {
    carelessGap = gap;
  }

  @Override
  void advance(double time, double step) {
    if (pickingLeft > 0) {
      pickingLeft -= step;
      return;
    }
    if (!walk(step)) {
      if (errand == Errand.STEPPING_OUT) {
        stepBackOncePassed();
      }
      return;
    }
    switch (errand) {
      case TO_SHELF -> {
        pickingLeft = random.nextDouble(2, 6);
        nextInBlock();
      }
      case TO_KERB -> crossOrTurnBack();
      case WAITING -> lookForGap();
      case STEPPING_OUT -> stepBackOncePassed();
      case CROSSING -> {
        crossing().people--;
        column += direction();
        enterBlock();
      }
      case TO_OTHER_FOOTPATH -> enterBlock();
    }
  }

  /** Takes a step, and says whether that reached the target. */
  private boolean walk(double step) {
    if (yaw != bearing) {
      double turn = bearing - yaw;
      turn -= 2 * Math.PI * Math.rint(turn / (2 * Math.PI));
      yaw =
          Math.abs(turn) <= TURN_RATE * step
              ? bearing
              : yaw + Math.copySign(TURN_RATE * step, turn);
    }
    double dx = targetX - x;
    double dy = targetY - y;
    double share = Math.min(1, pace * step / Math.sqrt(dx * dx + dy * dy));
    x += dx * share;
    y += dy * share;
    return share == 1;
  }

  private void enterBlock() {
    carelessGap =
        random.nextDouble() < DOES_NOT_LOOK ? Incidents.gap(random, 0.15, 0.45) : Double.NaN;
    nextInBlock();
  }

  private void nextInBlock() {
    double shelfX = x + direction() * random.nextDouble(3, 25);
    if ((beforeStreet(KERB + 2) - shelfX) * direction() > 0) {
      double reach = Floor.FOOTPATH_WIDTH / 2 - RADIUS - 0.05;
      head(
          Errand.TO_SHELF,
          shelfX,
          Floor.footpathY(row, eastwards) + (random.nextBoolean() ? reach : -reach));
    } else {
      head(Errand.TO_KERB, beforeStreet(KERB), lineY());
    }
  }

  private void crossOrTurnBack() {
    int beyond = column + direction();
    if (beyond < 0
        || beyond == floor.columns
        || (Double.isNaN(carelessGap) && random.nextDouble() < TURNS_BACK)) {
      eastwards = !eastwards;
      head(Errand.TO_OTHER_FOOTPATH, x, lineY());
    } else {
      errand = Errand.WAITING;
      lookForGap();
    }
  }

  private void lookForGap() {
    Crossing crossing = crossing();
    boolean clear = true;
    for (Trip trip : crossing.lane.trips) {
      Vehicle vehicle = trip.vehicle();
      if (vehicle.endangers(crossing, trip.along())) {
        clear = false;
        if (!Double.isNaN(carelessGap) && vehicle.isMoving() && trip.along() < crossing.along - 1) {
          passing = trip;
          head(Errand.STEPPING_OUT, beforeStreet(vehicle.halfWidth() + RADIUS + carelessGap), y);
          return;
        }
      }
    }
    if (clear) {
      crossing.people++;
      head(Errand.CROSSING, beforeStreet(-KERB), y);
    }
  }

  private void stepBackOncePassed() {
    if (passing != null && passing.along() > crossing().along + passing.vehicle().halfLength()) {
      passing = null;
      carelessGap = Double.NaN;
      errand = Errand.WAITING;
      targetX = beforeStreet(KERB);
    }
  }

  private void head(Errand next, double toX, double toY) {
    errand = next;
    targetX = toX;
    targetY = toY;
    bearing = Math.atan2(toY - y, toX - x);
  }

  private int direction() {
    return eastwards ? 1 : -1;
  }

  private int nextStreet() {
    return eastwards ? column + 1 : column;
  }

  private Crossing crossing() {
    return floor.crossing(row, nextStreet(), eastwards);
  }

  /** The x that lies this far before the centre line of the next street. */
  private double beforeStreet(double distance) {
    return nextStreet() * Floor.BLOCK_LENGTH - direction() * distance;
  }

  private double lineY() {
    return Floor.footpathY(row, eastwards) + side;
  }
}
