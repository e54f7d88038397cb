package io.nearmiss.benchmarks.accuracy;

import io.nearmiss.app.simulate.Locator;
import io.nearmiss.app.simulate.Scenario;
import io.nearmiss.app.simulate.Sensors;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.schemas.Pose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * What happened, and what sensors reported of it.
 *
 * @param scene written for the sensors
 * @param serious an encounter is serious if the bodies really came this close, in metres
 * @param slack an alert is false if the pair was never within this much of its threshold
 */
record Trial(List<Pose> truth, List<Pose> reported, String scene, double serious, double slack) {
  private static final double TRUE_RATE_HZ = 10;

  static Trial simulated(Scenario scenario, int seconds, double noise, double rateHz, long seed) {
    int bodies = scenario.defaultBodies();
    Simulation sensed =
        Simulation.of(scenario, bodies, TRUE_RATE_HZ, seed, 0, new Sensors(noise, rateHz, seed));
    return new Trial(
        first(seconds, Simulation.of(scenario, bodies, TRUE_RATE_HZ, seed, 0)),
        first(seconds, sensed),
        sensed.scene().text(),
        scenario == Scenario.DRONES ? 2 : 0.2,
        slackFor(noise));
  }

  /** Recorded tracks, taken as the truth, with a sensor of one kind on each body. */
  static Trial recorded(List<Pose> truth, String scene, Locator.Kind kind, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Map<String, Locator> locators = new HashMap<>();
    List<Pose> reported = new ArrayList<>();
    for (Pose pose : truth) {
      Pose report =
          locators
              .computeIfAbsent(pose.getBody(), body -> new Locator(kind, random.split()))
              .report(pose);
      if (report != null) {
        reported.add(report);
      }
    }
    return new Trial(truth, reported, scene.formatted(kind.noise()), 0.2, slackFor(kind.noise()));
  }

  private static double slackFor(double noise) {
    return Math.max(0.3, 2 * noise);
  }

  private static List<Pose> first(int seconds, Simulation simulation) {
    return Stream.generate(simulation::next)
        .takeWhile(pose -> pose.getTime().getEpochSecond() < seconds)
        .toList();
  }
}
