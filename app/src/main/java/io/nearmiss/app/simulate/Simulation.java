package io.nearmiss.app.simulate;

import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Pose;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * An endless stream of poses in the order in which they were measured, the same for the same
 * arguments.
 *
 * <p>The bodies take turns to move, each at its own moment within a step, so that they do not
 * report together. Positions are rounded as {@link PoseCsv} writes them, so a file loses nothing.
 */
public final class Simulation {
  static final int POSITION_DECIMALS = 3;
  static final int QUATERNION_DECIMALS = 5;
  private static final double POSITION_SCALE = Math.pow(10, POSITION_DECIMALS);
  private static final double QUATERNION_SCALE = Math.pow(10, QUATERNION_DECIMALS);

  /** The warehouse's scene for this many is still within the size that a scene may have. */
  private static final int MOST_BODIES = 250_000;

  /** Any slower, and the straight lines between poses would cut the corners of racks. */
  private static final int LEAST_RATE = 1;

  private static final int MOST_RATE = 1_000;

  /** Bodies steer at least this often, however seldom they report. */
  private static final double STEERING_RATE = 10;

  private final SceneSource scene;
  private final SimulatedBody[] bodies;

  /** Each body's moment within a step, as an increasing fraction. */
  private final double[] phases;

  private final int stepsPerReport;
  private final double stepSeconds;
  private final long startMicros;
  private final @Nullable Sensors sensors;
  private final Queue<Pose> reports = new ArrayDeque<>();
  private long step;
  private int turn;

  private Simulation(
      SceneSource scene,
      SimulatedBody[] bodies,
      double rateHz,
      SplittableRandom random,
      long startMicros,
      @Nullable Sensors sensors) {
    this.scene = scene;
    this.sensors = sensors;
    this.bodies = bodies;
    this.startMicros = startMicros;
    phases = random.doubles(bodies.length).sorted().toArray();
    stepsPerReport = (int) Math.ceil(STEERING_RATE / rateHz);
    stepSeconds = 1 / rateHz / stepsPerReport;
  }

  /** A fleet that reports exactly where it is. */
  public static Simulation of(
      Scenario scenario, int bodies, double rateHz, long seed, long startMicros) {
    return of(scenario, bodies, rateHz, seed, startMicros, null);
  }

  /** The same fleet, moving in just the same way, as any sensors report it. */
  public static Simulation of(
      Scenario scenario,
      int bodies,
      double rateHz,
      long seed,
      long startMicros,
      @Nullable Sensors sensors) {
    if (bodies < 1 || bodies > MOST_BODIES) {
      throw new UnusableInputException(
          "--bodies must be from 1 to " + MOST_BODIES + ", not " + bodies);
    }
    if (!(rateHz >= LEAST_RATE && rateHz <= MOST_RATE)) {
      throw new UnusableInputException(
          "--rate must be from " + LEAST_RATE + " to " + MOST_RATE + " Hz, not " + rateHz);
    }
    SplittableRandom random = new SplittableRandom(seed);
    World world =
        switch (scenario) {
          case WAREHOUSE -> new Warehouse(bodies, random.split());
          case DRONES -> new Airspace(bodies, random.split());
        };
    String text = world.scene(sensors == null ? 0 : sensors.noise());
    SceneSource scene = new SceneSource("the simulated " + scenario, text, null);
    return new Simulation(
        scene, world.bodies().toArray(SimulatedBody[]::new), rateHz, random, startMicros, sensors);
  }

  public SceneSource scene() {
    return scene;
  }

  /** The next pose: a new object, which the caller may keep. */
  public Pose next() {
    if (sensors == null) {
      return nextTrue();
    }
    while (reports.isEmpty()) {
      sensors.report(nextTrue(), reports::add);
    }
    return reports.remove();
  }

  private Pose nextTrue() {
    while (true) {
      SimulatedBody body = bodies[turn];
      double time = (step + phases[turn]) * stepSeconds;
      boolean reports = stepsPerReport == 1 || (step + turn) % stepsPerReport == 0;
      if (++turn == bodies.length) {
        turn = 0;
        step++;
      }
      body.advance(time, stepSeconds);
      if (reports) {
        return pose(body, startMicros + (long) (time * 1e6));
      }
    }
  }

  Instant start() {
    return Micros.toInstant(startMicros);
  }

  private static Pose pose(SimulatedBody body, long micros) {
    double yawSin = Math.sin(body.yaw / 2);
    double yawCos = Math.cos(body.yaw / 2);
    double pitchSin = body.pitch == 0 ? 0 : Math.sin(body.pitch / 2);
    double pitchCos = Math.sqrt(1 - pitchSin * pitchSin);
    return new Pose(
        Micros.toInstant(micros),
        body.id,
        roundPosition(body.x),
        roundPosition(body.y),
        roundPosition(body.z),
        round(-yawSin * pitchSin, QUATERNION_SCALE),
        round(yawCos * pitchSin, QUATERNION_SCALE),
        round(yawSin * pitchCos, QUATERNION_SCALE),
        round(yawCos * pitchCos, QUATERNION_SCALE),
        "",
        body.model,
        "");
  }

  static double roundPosition(double value) {
    return round(value, POSITION_SCALE);
  }

  private static double round(double value, double scale) {
    return Math.round(value * scale) / scale;
  }
}
