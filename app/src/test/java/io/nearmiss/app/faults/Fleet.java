package io.nearmiss.app.faults;

import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * An endless script in which, at any moment, some encounters are open and another is about to
 * begin. The stored savepoints were taken in the middle of it, so it must never change.
 */
final class Fleet {
  static final Duration TICK = Duration.ofMillis(100);

  static final String SCENE =
      """
      max_gap: 1s
      models:
        robot:
          match: "robot-*"
          shape: {type: box, size: [1.0, 0.6, 0.4], position: [0, 0, 0.2]}
          margin: 0.4
          reaction_time: 0.1s
        cart:
          match: cart
          shape: {type: cylinder, radius: 0.4, length: 1, position: [0, 0, 0.5]}
          hold: 15s
        person:
          match: "person-*"
          shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
          smooth: 1s
      obstacles:
        rack: {shape: {type: box, size: [8, 1, 3], position: [0, -10, 1.5]}}
      """;

  /** The convoy's warning never clears, so every fault finds one open. */
  static final String CONVOY_WARNED_SCENE =
      SCENE + "rules:\n  - {between: [robot, robot], warn: {ahead: 1s, within: 1}}\n";

  /**
   * Other warnings come and go, some by a smoothed velocity and some against a hold or the rack.
   */
  static final String WARNED_SCENE = CONVOY_WARNED_SCENE + "  - {between: ['*', '*'], warn: 1s}\n";

  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final int LANES = 3;

  private final List<Pose> poses = new ArrayList<>();
  private final int tick;

  private Fleet(int tick) {
    this.tick = tick;
  }

  /** The poses of the ticks from the first up to the second, in time order. */
  static List<Pose> between(int from, int to) {
    List<Pose> poses = new ArrayList<>();
    for (int tick = from; tick < to; tick++) {
      Fleet fleet = new Fleet(tick);
      fleet.lanes();
      fleet.convoy();
      fleet.cart();
      fleet.rack();
      poses.addAll(fleet.poses);
    }
    return poses;
  }

  static boolean isOfConvoy(Event event) {
    return event.getA().equals("robot-front");
  }

  /** Robots shuttle past, or through, people whose tags jitter. */
  private void lanes() {
    for (int lane = 0; lane < LANES; lane++) {
      double y = 10 * lane;
      add("robot-" + lane, 5 * wave(6.1 + lane), y, 0.3 * wave(3.7));
      add("person-" + lane, 1 + 0.05 * wave(0.37), y + 0.3 + 0.3 * lane + 0.05 * wave(0.23), 0);
    }
  }

  /** One encounter from first to last, which crosses cells and collides again and again. */
  private void convoy() {
    double x = 15 * wave(29);
    add("robot-front", x, 50, 0);
    add("robot-rear", x - 1.1 - 0.3 * wave(2.3), 50, 0);
  }

  /** The cart reports for two seconds in sixteen, and holds while it is loaded. */
  private void cart() {
    if (tick % 160 < 20) {
      add("cart", 0.2 * wave(5), -20, 0);
    }
    if (tick % 160 >= 40) {
      add("person-loading", 0, -21 + 0.05 * wave(4.3), 0);
    }
    add("robot-passing", 3 * wave(9.3), -19.1, 0);
  }

  /** The pacer's events depend on the smoothing's memory; the visitor is lost while near. */
  private void rack() {
    add("person-pacing", -2, -9 + 0.5 * wave(1.3), 0);
    if (tick % 70 < 30) {
      add("person-visiting", 3, -9.1, 0);
    }
  }

  private double wave(double periodSeconds) {
    return StrictMath.sin(2 * Math.PI * tick / 10 / periodSeconds);
  }

  /** Each body reports at a moment of its own within the tick. */
  private void add(String body, double x, double y, double yaw) {
    Instant time = START.plus(TICK.multipliedBy(tick)).plusMillis(3L * poses.size());
    double qz = StrictMath.sin(yaw / 2);
    double qw = StrictMath.cos(yaw / 2);
    poses.add(new Pose(time, body, x, y, 0.0, 0.0, 0.0, qz, qw, "", "", ""));
  }
}
