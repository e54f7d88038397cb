package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.app.simulate.Scenario;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The simulated warehouse that every benchmark uses. */
final class Workload {
  static final int BODIES = 10_000;
  static final int RATE = 10;
  static final long SEED = 1;

  /** The standard deviation of a noisy position along an axis, in metres. */
  static final double NOISE = 0.15;

  private Workload() {}

  static Simulation warehouse(int bodies, long startMicros) {
    return Simulation.of(Scenario.WAREHOUSE, bodies, RATE, SEED, startMicros);
  }

  /** The simulator's scene as release 1.0.0 can read it. Warnings are measured by themselves. */
  static SceneSource scene(Simulation simulation) {
    String text =
        simulation.scene().text().replaceAll(".*\"], warn: .*\n|, warn: \\w+|.*hold_when.*\n", "");
    return new SceneSource("the warehouse", text, null);
  }

  /** The same, with a warning two seconds ahead for every pair that is watched. */
  static SceneSource sceneWithWarnings(Simulation simulation) {
    String text = simulation.scene().text().replaceAll("warn: \\w+", "warn: 2s");
    return new SceneSource("the warehouse with warnings", text, null);
  }

  /** The scene with no warnings, and with a noise stated for every body. */
  static SceneSource sceneWithNoise(Simulation simulation) {
    String text =
        scene(simulation).text().replaceAll("(?m)^( +)max_speed", "$1noise: " + NOISE + "\n$0");
    return new SceneSource("the warehouse with noise", text, null);
  }

  static Stream<Pose> poses(Simulation simulation, boolean noisy) {
    SplittableRandom random = new SplittableRandom(SEED);
    return Stream.generate(
        () -> {
          Pose pose = simulation.next();
          if (noisy) {
            pose.setX(pose.getX() + NOISE * random.nextGaussian());
            pose.setY(pose.getY() + NOISE * random.nextGaussian());
          }
          return pose;
        });
  }

  static Path writeScene(int bodies, Path folder) throws IOException {
    return Files.writeString(folder.resolve("scene.yaml"), scene(warehouse(bodies, 0)).text());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
