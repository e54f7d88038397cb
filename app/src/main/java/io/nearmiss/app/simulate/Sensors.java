package io.nearmiss.app.simulate;

import io.nearmiss.app.simulate.Locator.Kind;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Pose;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The sensors of a simulated site. The lines for noisy sensors in its scene describe them. */
public final class Sensors {
  private static final double MOST_NOISE = 10;
  private static final double ROBOT_NOISE = 0.01;
  private static final double ROBOT_RATE_HZ = 2;
  private static final String SLOW_CLOCKS = "amr-1";
  private static final Duration SLOW_BY = Duration.ofSeconds(4);
  private static final Vector3 DRIVERS_SEAT = new Vector3(-0.6, 0, 0);

  private final double noise;
  private final double rateHz;
  private final SplittableRandom random;
  private final Map<String, Locator> locators = new HashMap<>();

  /** The noise and the rate are those of tags and satellite receivers. Robots know better. */
  public Sensors(double noise, double rateHz, long seed) {
    if (!(noise >= 0.001 && noise <= MOST_NOISE)) {
      throw new UnusableInputException("--noise must be from 0.001 to 10 metres, not " + noise);
    }
    this.noise = noise;
    this.rateHz = rateHz;
    this.random = new SplittableRandom(~seed);
  }

  double noise() {
    return noise;
  }

  /** Gives what is reported of a true pose: perhaps nothing, and for a forklift its driver too. */
  void report(Pose truth, Consumer<Pose> out) {
    String body = truth.getBody();
    Pose report = locators.computeIfAbsent(body, this::locator).report(truth);
    if (report != null) {
      report.setTime(
          body.startsWith(SLOW_CLOCKS) ? truth.getTime().minus(SLOW_BY) : truth.getTime());
      out.accept(report);
    }
    if (body.startsWith("forklift")) {
      report(driverOf(truth), out);
    }
  }

  private Locator locator(String body) {
    Kind kind =
        switch (body.substring(0, body.indexOf('-'))) {
          case "amr" -> Kind.onboard(ROBOT_NOISE, Math.min(rateHz, ROBOT_RATE_HZ));
          case "drone" -> Kind.gnss(noise, rateHz);
          default -> Kind.tag(noise, rateHz);
        };
    return new Locator(kind, random.split());
  }

  private static Pose driverOf(Pose forklift) {
    Vector3 seat =
        new Transform(0, 0, 0, 0, 0, forklift.getQz(), forklift.getQw()).rotate(DRIVERS_SEAT);
    Pose driver = Pose.newBuilder(forklift).build();
    driver.setBody(forklift.getBody().replace("forklift", "driver"));
    driver.setX(forklift.getX() + seat.x());
    driver.setY(forklift.getY() + seat.y());
    return driver;
  }
}
