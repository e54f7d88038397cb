package io.nearmiss.app.oracle;

import static java.util.stream.Collectors.joining;

import io.nearmiss.core.scene.SceneSource;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** A seeded scene that uses every shape and every kind of rule. */
final class RandomScene {
  static final List<String> SHAPES =
      List.of("sphere", "capsule", "box", "cylinder", "hull", "compound");

  /** There is a model for each shape and class, named like {@code box-robot}. */
  static final List<String> CLASSES = List.of("robot", "person", "drone");

  private final Random random;
  private final StringBuilder yaml = new StringBuilder();

  private RandomScene(Random random) {
    this.random = random;
  }

  static SceneSource of(Random random, List<String> sites) {
    RandomScene scene = new RandomScene(random);
    scene.line("max_gap: 1s");
    scene.line("hysteresis: %s", scene.oneOf("0.005", "0.1", "0.1", "0.4"));
    scene.models();
    scene.obstacles(sites);
    scene.rules(sites);
    return new SceneSource("random.yaml", scene.yaml.toString(), null);
  }

  /** The same scene, with every kind of warning in it. Its encounters are the same. */
  static SceneSource withWarnings(SceneSource plain) {
    String yaml =
        plain
            .text()
            .replace("in: own,", "in: own, warn: 300ms,")
            .replace("[person, robot],", "[person, robot], warn: {ahead: 1s, within: 0.2},")
            .replace(
                "[drone, drone],",
                "[drone, drone], warn: {ahead: 500ms, within: {horizontal: 1, vertical: 0.2}},")
            .replace(
                "[rack, drone],",
                "[rack, drone], warn: {ahead: 2s, within: {horizontal: 0, vertical: 0.5}},");
    return new SceneSource(
        plain.name(), yaml + "  - {between: [robot, \"*\"], warn: 750ms}\n", null);
  }

  private void models() {
    line("models:");
    for (String shape : SHAPES) {
      for (String className : CLASSES) {
        line("  %s-%s:", shape, className);
        line("    match: \"*-%s-%s\"", shape, className);
        line("    class: %s", className);
        line("    shape: %s", shape(shape, random.nextBoolean() ? "" : placement(0.4)));
        line("    margin: %s", oneOf("0", "0.1", "0.25", "0.5"));
        line("    max_speed: %s", className.equals("drone") ? "30" : oneOf("3", "6"));
        // Whole quarter seconds, so that holds and gaps end exactly as synchronised poses come.
        line("    hold: %s", oneOf("0", "0", "250ms", "500ms", "1s", "3s"));
        line("    max_gap: %s", oneOf("500ms", "1s", "1s", "2s", "10s"));
        line("    reaction_time: %s", oneOf("0", "0", "100ms", "300ms"));
        if (random.nextInt(3) == 0) {
          line("    deceleration: %s", className.equals("drone") ? "40" : "4");
        }
      }
    }
  }

  private void obstacles(List<String> sites) {
    line("obstacles:");
    line("  everywhere: {shape: %s}", shape(oneOf(SHAPES), placement(3)));
    for (String site : sites) {
      line(
          "  rack-%s: {class: rack, site: %s, margin: %s, shape: %s}",
          site, site, oneOf("0", "0.2"), shape(oneOf(SHAPES), placement(3)));
    }
  }

  private void rules(List<String> sites) {
    line("zones:");
    line("  dock: {shape: {type: box, size: [3, 4, 6]%s}}", placement(2));
    line("  pad: {shape: {type: cylinder, radius: 2, length: 5%s}}", placement(2));
    line("  own: {site: %s, shape: {type: sphere, radius: 3}}", oneOf(sites));
    line("rules:");
    line("  - {between: [\"*\", \"*\"], in: own, near: 0.7}");
    line("  - {between: [robot, \"*\"], in: dock, ignore: true}");
    line("  - {between: [person, person], slower_than: 0.3, ignore: true}");
    line("  - {between: [robot, robot], slower_than: 0.8, near: 0.05}");
    line("  - {between: [\"*\", drone], in: pad, slower_than: 2, near: 0.1}");
    line("  - {between: [person, robot], near: %s}", number(0.5, 1.5));
    line("  - {between: [drone, drone], near: {horizontal: %s, vertical: 0.4}}", number(1, 2));
    line("  - {between: [rack, drone], near: {horizontal: 0.3, vertical: %s}}", number(0.5, 1.5));
  }

  private String shape(String type, String placement) {
    String sizes =
        switch (type) {
          case "sphere" -> "radius: " + number(0.1, 0.6);
          case "capsule" ->
              "radius: %s, from: %s, to: %s".formatted(number(0.05, 0.3), point(0.8), point(0.8));
          case "box" ->
              "size: [%s, %s, %s]".formatted(number(0.3, 2.5), number(0.05, 1), number(0.2, 1.5));
          case "cylinder" -> "radius: %s, length: %s".formatted(number(0.1, 0.6), number(0.1, 1.5));
          case "hull" ->
              Stream.generate(() -> point(0.6))
                  .limit(random.nextInt(4, 12))
                  .collect(joining(", ", "points: [", "]"));
          default ->
              Stream.generate(() -> shape(oneOf(SHAPES.subList(0, 5)), placement(0.6)))
                  .limit(random.nextInt(2, 4))
                  .collect(joining(", ", "parts: [", "]"));
        };
    return "{type: " + type + ", " + sizes + placement + "}";
  }

  private String placement(double range) {
    return ", position: [%s, %s, %s], yaw: %s"
        .formatted(number(-range, range), number(-range, range), number(0, 0.4), number(-3, 3));
  }

  private String point(double range) {
    return Stream.generate(() -> number(-range, range)).limit(3).collect(joining(", ", "[", "]"));
  }

  private String number(double least, double most) {
    return String.format(Locale.ROOT, "%.3f", random.nextDouble(least, most));
  }

  private String oneOf(String... choices) {
    return oneOf(List.of(choices));
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String pattern, String... values) {
    yaml.append(pattern.formatted((Object[]) values)).append('\n');
  }
}
