package io.nearmiss.app.simulate;

import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;

/** One delivery as a function of time: up, out, down to drop the parcel, and back the same way. */
final class Flight {
  /** A straight leg that starts and ends at rest. */
  private record Leg(
      double start, double seconds, Vector3 from, Vector3 to, double fromYaw, double toYaw) {
    double fraction(double time) {
      return Math.max(0, Math.min(1, (time - start) / seconds));
    }
  }

  static final double TOP_SPEED = 14;
  static final double TOP_CLIMB = 5;
  private static final double DROP_HEIGHT = 10;
  private static final double DROP_SECONDS = 3;

  /** An eased leg's top speed over its mean. */
  private static final double PEAK = 1.5;

  /** Radians of lean into the wind for each m/s. */
  private static final double LEAN = 0.022;

  private final List<Leg> legs = new ArrayList<>(7);

  /**
   * Plans a flight that passes through {@code via} at {@code viaTime} and goes {@code beyond} it.
   */
  Flight(Vector3 stand, double standYaw, Vector3 via, double viaTime, double beyond) {
    Vector3 top = new Vector3(stand.x(), stand.y(), via.z());
    Vector3 out = via.minus(top);
    double range = out.length() + beyond;
    Vector3 far = top.plus(out.times(range / out.length()));
    Vector3 drop = new Vector3(far.x(), far.y(), DROP_HEIGHT);
    double heading = StrictMath.atan2(out.y(), out.x());
    double back = heading - Math.copySign(Math.PI, heading);

    double climb = PEAK * (via.z() - stand.z()) / TOP_CLIMB;
    double lower = PEAK * (via.z() - DROP_HEIGHT) / TOP_CLIMB;
    double cruise = PEAK * range / TOP_SPEED;
    double takeOff = viaTime - climb - cruise * unease(out.length() / range);
    legs.add(new Leg(takeOff, climb, stand, top, standYaw, heading));
    then(cruise, far, heading);
    then(lower, drop, heading);
    then(DROP_SECONDS, drop, heading);
    then(lower, far, back);
    then(cruise, top, back);
    then(climb, stand, standYaw);
  }

  private void then(double seconds, Vector3 to, double yaw) {
    Leg last = legs.get(legs.size() - 1);
    legs.add(new Leg(landing(), seconds, last.to(), to, last.toYaw(), yaw));
  }

  double takeOff() {
    return legs.get(0).start();
  }

  double landing() {
    Leg last = legs.get(legs.size() - 1);
    return last.start() + last.seconds();
  }

  /** On the stand before take-off and after landing. */
  Vector3 position(double time) {
    Leg leg = leg(time);
    double eased = ease(leg.fraction(time));
    Vector3 from = leg.from();
    Vector3 to = leg.to();
    return new Vector3(
        from.x() + (to.x() - from.x()) * eased,
        from.y() + (to.y() - from.y()) * eased,
        from.z() + (to.z() - from.z()) * eased);
  }

  void place(SimulatedBody body, double time) {
    Leg leg = leg(time);
    double fraction = leg.fraction(time);
    Vector3 position = position(time);
    body.x = position.x();
    body.y = position.y();
    body.z = position.z();
    body.yaw = leg.fromYaw() + (leg.toYaw() - leg.fromYaw()) * ease(fraction);
    boolean cruising = leg.from().x() != leg.to().x() || leg.from().y() != leg.to().y();
    body.pitch = cruising ? LEAN * TOP_SPEED * 4 * fraction * (1 - fraction) : 0;
  }

  private Leg leg(double time) {
    int index = legs.size() - 1;
    while (index > 0 && time < legs.get(index).start()) {
      index--;
    }
    return legs.get(index);
  }

  private static double ease(double fraction) {
    return fraction * fraction * (3 - 2 * fraction);
  }

  private static double unease(double eased) {
    return 0.5 - StrictMath.sin(StrictMath.asin(1 - 2 * eased) / 3);
  }
}
