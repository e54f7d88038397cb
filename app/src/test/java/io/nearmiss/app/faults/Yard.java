package io.nearmiss.app.faults;

import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * The {@link Fleet}, and beside it everything that 1.1 added to the saved state, each in the middle
 * of something at tick 100. Stored savepoints were taken there, so it must never change.
 */
final class Yard {
  static final String SCENE =
      """
      max_gap: 1s
      max_crowd: 6
      models:
        robot:
          match: "robot-*"
          shape: {type: box, size: [1.0, 0.6, 0.4], position: [0, 0, 0.2]}
          margin: 0.4
          reaction_time: 0.1s
        cart:
          match: [cart, trolley]
          shape: {type: cylinder, radius: 0.4, length: 1, position: [0, 0, 0.5]}
          hold: 15s
        person:
          match: "person-*"
          shape: &person {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
          smooth: 1s
        worker: {match: "worker-*", shape: *person, noise: 0.1}
        truck:
          match: "truck-*"
          shape: {type: box, size: [2.6, 1.1, 2.2], position: [0, 0, 1.1]}
          margin: 1
          noise: 0.1
          heading: travel
          carries: [worker]
        tug:
          match: tug
          shape: {type: prism, top: 0.5, outline: [[0.6, 0], [-0.4, 0.4], [-0.1, 0], [-0.4, -0.4]]}
        spare: {match: "spare-*", shape: {type: sphere, radius: 0.05}}
      obstacles:
        rack: {shape: {type: box, size: [8, 1, 3], position: [0, -10, 1.5]}}
        wet-floor:
          solid: false
          shape: {type: prism, top: 2, outline: [[0, 138], [6, 138], [6, 146], [4, 146], [4, 142], [0, 142]]}
      rules:
        - {between: [robot, robot], warn: {ahead: 1s, within: 1}}
        - {between: [tug, "*"], warn: 1s}
      """;

  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final int SPARES = 10;

  private final List<Pose> poses = new ArrayList<>();
  private final int tick;
  private final double seconds;
  private final Random jitter;

  private Yard(int tick) {
    this.tick = tick;
    seconds = tick / 10.0;
    jitter = new Random(tick * 0x9E3779B97F4A7C15L);
  }

  /** The poses of the ticks from the first up to the second, in time order. */
  static List<Pose> between(int from, int to) {
    List<Pose> poses = new ArrayList<>(Fleet.between(from, to));
    for (int tick = from; tick < to; tick++) {
      Yard yard = new Yard(tick);
      yard.trucks();
      yard.tug();
      yard.trolley();
      yard.spares();
      poses.addAll(yard.poses);
    }
    poses.sort(Comparator.comparing(Pose::getTime));
    return poses;
  }

  /** Which pairs of a crowd are checked as it forms may differ between two runs. */
  static boolean isOfCrowd(Event event) {
    return event.getA().startsWith("spare-");
  }

  /**
   * One truck passes a bystander, with a driver and an escort. A visitor walks up to the other,
   * which stands, so their encounter is withheld until the visitor leaves.
   */
  private void trucks() {
    addNoisy("truck-driven", seconds - 10, 100);
    addNoisy("worker-driving", seconds - 10, 100);
    addNoisy("worker-escorting", seconds - 10, 98 + Math.min(0.7, 0.4 * seconds));
    addNoisy("worker-standing", 0, 101.5);

    addNoisy("truck-parked", 0, 120);
    addNoisy("worker-visiting", 0, 121.3 + Math.max(0, Math.abs(seconds - 9) - 4));
  }

  /** It crosses the wet floor from the fourth second to the fourteenth. */
  private void tug() {
    add("tug", 0.7 * seconds - 3.4, 140);
  }

  /** It falls silent on the move, and turns up somewhere else. */
  private void trolley() {
    if (tick < 30 || tick >= 130) {
      add("trolley", 0.5 * seconds, 160);
    }
  }

  private void spares() {
    for (int spare = 0; spare < SPARES; spare++) {
      add("spare-" + spare, 2 + 0.01 * spare, 182);
    }
  }

  private void addNoisy(String body, double x, double y) {
    add(body, x + 0.1 * jitter.nextGaussian(), y + 0.1 * jitter.nextGaussian());
  }

  private void add(String body, double x, double y) {
    Instant time = START.plus(Fleet.TICK.multipliedBy(tick)).plusMillis(poses.size());
    poses.add(new Pose(time, body, x, y, 0.0, 0.0, 0.0, 0.0, 1.0, "", "", ""));
  }
}
