package io.nearmiss.core.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Transform;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SceneTest {
  static final String BALL = "models:\n  ball: {match: '*', shape: {type: sphere, radius: 1}}\n";

  static final String FULL =
      """
      max_gap: 1500ms
      hysteresis: 0.2
      models:
        amr:
          match: [amr-*, "7"]
          class: robot
          shape: {type: box, size: [1.0, 0.7, 0.4], position: [0, 0, 0.2]}
          margin: 0.35
          reaction_time: 0.3s
          deceleration: 1.5
          hold: 30s
          max_gap: 1m
          max_speed: 4
        amr-loaded: {class: robot, shape: {type: cylinder, radius: 0.6, length: 1.5}}
        person:
          match: "*"
          smooth: 1
          shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
      obstacles:
        rack-12: {class: rack, site: floor-1, shape: {type: box, size: [8, 1, 3], position: [10, 4, 1.5]}}
        post: {margin: 0.05, shape: {type: sphere, radius: 0.125, orientation: [0, 0, 1, 0]}}
      zones:
        chargers: {site: floor-1, shape: {type: box, size: [6, 4, 4], position: [0, 20, 0]}}
      rules:
        - {between: [robot, "*"], in: chargers, ignore: true}
        - {between: [robot, robot], slower_than: 0.2, near: 0.1}
        - {between: [robot, person], near: {horizontal: 10, vertical: 3}}
      frames:
        vendor-b: {site: floor-1, position: [40, 0, 0]}
      origin: {lat: 47.3977, lon: 8.5456, alt: 488}
      """;

  static Scene parse(String text) {
    return new SceneSource("scene.yaml", text, null).parse();
  }

  @Test
  void readsEveryKeyOfAModel() {
    Model amr = parse(FULL).models().get(0);

    assertThat(amr)
        .isEqualTo(
            new Model(
                0,
                "amr",
                "robot",
                amr.shape(),
                0.35,
                0.3,
                1.5,
                30_000_000,
                false,
                60_000_000,
                4,
                0,
                0,
                false,
                List.of()));
    assertThat(((Compound) amr.shape()).parts())
        .singleElement()
        .satisfies(part -> assertThat(part.shape()).isInstanceOf(Box.class))
        .satisfies(part -> assertThat(part.placement()).isEqualTo(Transform.at(0, 0, 0.2)));
  }

  @Test
  void fillsInDefaults() {
    Model person = parse(FULL).models().get(2);
    double never = Double.POSITIVE_INFINITY;

    assertThat(person)
        .isEqualTo(
            new Model(
                2,
                "person",
                "person",
                person.shape(),
                0.25,
                0,
                never,
                0,
                false,
                1_500_000,
                100,
                1_000_000,
                0,
                false,
                List.of()));
    assertThat(parse(BALL).hysteresis()).isEqualTo(0.1);
    assertThat(parse(BALL).models().get(0).maxGap()).isEqualTo(2_000_000);
    assertThat(parse(BALL + "obstacles:\nzones:\nrules:\nframes:\n").obstacles()).isEmpty();
  }

  @Test
  void readsObstaclesZonesAndRules() {
    Scene scene = parse(FULL);
    Obstacle rack = scene.obstacles().get(0);
    Obstacle post = scene.obstacles().get(1);
    SortedMap<String, Double> any = new TreeMap<>();

    assertThat(rack)
        .isEqualTo(
            new Obstacle(
                0,
                "rack-12",
                "rack",
                "floor-1",
                new PlacedShape(((PlacedShape) rack.volume()).shape(), Transform.at(10, 4, 1.5)),
                0,
                true));
    assertThat(post)
        .isEqualTo(
            new Obstacle(
                1,
                "post",
                "obstacle",
                null,
                new PlacedShape(
                    ((PlacedShape) post.volume()).shape(), new Transform(0, 0, 0, 0, 0, 1, 0)),
                0.05,
                true));
    assertThat(scene.hasObstacle("post")).isTrue();
    assertThat(scene.hasObstacle("amr")).isFalse();
    assertThat(scene.rules())
        .containsExactly(
            new Rule("robot", "*", scene.zones().get(0), any, null, null),
            new Rule(
                "robot", "robot", null, new TreeMap<>(Map.of("*", 0.2)), Clearance.of(0.1), null),
            new Rule("robot", "person", null, any, Clearance.upright(10, 3), null));
    assertThat(scene.warnings()).isEmpty();
  }

  @Test
  void aRuleCoversItsClassesInEitherOrder() {
    Rule rule = parse(FULL).rules().get(0);

    assertThat(rule.covers("robot", "rack")).isTrue();
    assertThat(rule.covers("rack", "robot")).isTrue();
    assertThat(rule.covers("rack", "person")).isFalse();
  }

  @Test
  void aPosesOwnModelBeatsMatch() {
    Scene scene = parse(FULL);

    assertThat(scene.modelFor("amr-1", "").name()).isEqualTo("amr");
    assertThat(scene.modelFor("7", "").name()).isEqualTo("amr");
    assertThat(scene.modelFor("77", "").name()).isEqualTo("person");
    assertThat(scene.modelFor("amr-1", "amr-loaded").name()).isEqualTo("amr-loaded");
    assertThat(scene.modelFor("amr-1", "tractor")).isNull();
  }

  @Test
  void namesStayAsWritten() {
    Scene scene =
        parse(
            BALL + "obstacles:\n  007: {site: 1.10, class: no, shape: {type: sphere, radius: 1}}");
    Obstacle only = scene.obstacles().get(0);

    assertThat(new String[] {only.id(), only.site(), only.className()})
        .containsExactly("007", "1.10", "no");
  }

  @Test
  void followsAChainOfFramesAndTakesObstaclesAlong() {
    Scene scene =
        parse(
            BALL
                + """
            frames:
              a: {site: b, position: [1, 0, 0]}
              b: {site: c, position: [10, 0, 0], yaw: 1.5707963267948966}
            obstacles:
              post: {site: a, shape: {type: sphere, radius: 1, position: [2, 0, 0]}}
            """);
    Obstacle post = scene.obstacles().get(0);

    assertThat(scene.frame("a").site()).isEqualTo("c");
    assertThat(scene.frame("a").placement().y()).isCloseTo(1, within(1e-12));
    assertThat(scene.frame("c")).isNull();
    assertThat(post.site()).isEqualTo("c");
    assertThat(new double[] {post.volume().placement().x(), post.volume().placement().y()})
        .containsExactly(new double[] {10, 3}, within(1e-12));
  }

  @Test
  void thousandsOfObstaclesMayShareAnAnchor() {
    StringBuilder text = new StringBuilder(BALL);
    text.append(
        "obstacles:\n  first: {class: rack, shape: &rack {type: box, size: [8, 1, 3], position: [0, 9, 0]}}\n");
    for (int i = 1; i < 20_000; i++) {
      text.append("  r")
          .append(i)
          .append(": {shape: {<<: *rack, position: [")
          .append(i)
          .append(", 0, 0]}}\n");
    }
    Scene scene = parse(text.toString());

    assertThat(scene.obstacles()).hasSize(20_000);
    assertThat(scene.obstacles().get(19_999).volume().placement())
        .isEqualTo(Transform.at(19_999, 0, 0));
  }

  @Test
  void theScenesOriginBeatsTheFallback() {
    GeoOrigin fallback = new GeoOrigin(1, 2, 3);

    assertThat(new SceneSource("s", FULL, fallback).parse().origin())
        .isEqualTo(new GeoOrigin(47.3977, 8.5456, 488));
    assertThat(new SceneSource("s", BALL, fallback).parse().origin()).isEqualTo(fallback);
    assertThat(new SceneSource("s", BALL, null).parse().origin()).isNull();
  }

  @Test
  void withNoSceneEveryBodyIsASphere() {
    Model body = SceneSource.ofSpheres(0.0001, 2).parse().modelFor("anything", "");

    assertThat(((Sphere) body.shape()).radius()).isEqualTo(0.0001);
    assertThat(body.margin()).isEqualTo(2);
  }

  @Test
  void warnsOfWhatIsProbablyAMistake() {
    Scene scene =
        parse(
            BALL
                + """
              late: {match: late-*, shape: {type: box, size: [1, 1, 1], yaw: 90}}
            rules:
              - {between: [ball, drone], near: 1}
              - {between: [drone, drone], near: 1}
            """);

    assertThat(scene.warnings())
        .containsExactly(
            "scene.yaml, line 3: models.late.shape.yaw: 90 is more than a full turn; angles are in radians, not degrees",
            "scene.yaml, line 3: models.late.match: never used, since 'ball' comes first and matches every id",
            "scene.yaml, line 5: rules[0].between[1]: no model or obstacle has the class 'drone', so rules about it never apply");
  }
}
