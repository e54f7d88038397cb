package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.CLEARANCE;
import static io.nearmiss.core.scene.SceneLimits.GAP_MICROS;
import static io.nearmiss.core.scene.SceneLimits.WINDOW_MICROS;

import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a scene's text into a {@link Scene}. */
final class SceneParser {
  private static final double DEFAULT_HYSTERESIS = 0.1;
  private static final double DEFAULT_MAX_SPEED = 100;
  private static final long DEFAULT_MAX_GAP = 2_000_000;

  private static final List<String> SCENE_KEYS =
      List.of("max_gap", "hysteresis", "models", "obstacles", "zones", "rules", "frames", "origin");
  private static final List<String> MODEL_KEYS =
      List.of(
          "match",
          "class",
          "shape",
          "margin",
          "reaction_time",
          "deceleration",
          "hold",
          "max_gap",
          "max_speed",
          "smooth");
  private static final List<String> OBSTACLE_KEYS = List.of("class", "site", "shape", "margin");
  private static final List<String> ZONE_KEYS = List.of("site", "shape");
  private static final List<String> ORIGIN_KEYS = List.of("lat", "lon", "alt");

  /** An obstacle's or zone's shape, and where it stands. */
  private record Fixture(@Nullable String site, Shape shape, Transform placement) {}

  private final long sceneMaxGap;
  private final Map<String, SiteFrame> frames;
  private final List<Model> models = new ArrayList<>();
  private final List<ModelMatcher.Match> matches = new ArrayList<>();
  private final List<Obstacle> obstacles = new ArrayList<>();
  private final List<Zone> zones = new ArrayList<>();
  private int wildcards;
  private @Nullable Model catchAll;

  private SceneParser(Field root) {
    sceneMaxGap = root.get("max_gap").duration(1, GAP_MICROS, DEFAULT_MAX_GAP);
    frames = SiteFrames.read(root.get("frames"));
  }

  static Scene parse(String name, String text) {
    Complaints complaints = new Complaints(name);
    Node document = YamlTree.parse(text, complaints);
    if (document instanceof Node.Absent) {
      throw complaints.refusal(Node.NO_LINE, "the scene is empty; it needs at least 'models'");
    }
    Field root = Field.root(document, complaints);
    root.allowOnly(SCENE_KEYS);
    Scene.Contents contents = new SceneParser(root).contents(root);
    return new Scene(
        new SceneSource(name, text, null),
        contents,
        origin(root.get("origin")),
        complaints.warnings());
  }

  private Scene.Contents contents(Field root) {
    double hysteresis =
        root.get("hysteresis").number(SceneLimits.LEAST_HYSTERESIS, CLEARANCE, DEFAULT_HYSTERESIS);
    root.get("models").entries(SceneLimits.MODELS).forEach(this::addModel);
    if (models.isEmpty()) {
      throw root.refusal(
          "the scene has no models, so no pose could be used; the simplest is"
              + " models: {body: {match: \"*\", shape: {type: sphere, radius: 0.3}}}");
    }
    root.get("obstacles").entries(Integer.MAX_VALUE).forEach(this::addObstacle);
    root.get("zones").entries(Integer.MAX_VALUE).forEach(this::addZone);
    List<Rule> rules = new RuleReader(models, obstacles, zones).read(root.get("rules"));
    return new Scene.Contents(
        hysteresis, models, new ModelMatcher(matches), obstacles, zones, rules, frames);
  }

  private void addModel(Field field) {
    field.allowOnly(MODEL_KEYS);
    Model model =
        new Model(
            models.size(),
            name(field),
            className(field, field.key()),
            bodyShape(field.get("shape")),
            field.get("margin").number(0, CLEARANCE, SceneSource.DEFAULT_MARGIN),
            field.get("reaction_time").duration(0, WINDOW_MICROS, 0) / 1e6,
            field.get("deceleration").positive(SceneLimits.SPEED, Double.POSITIVE_INFINITY),
            field.get("hold").duration(0, GAP_MICROS, 0),
            field.get("max_gap").duration(1, GAP_MICROS, sceneMaxGap),
            field.get("max_speed").positive(SceneLimits.SPEED, DEFAULT_MAX_SPEED),
            field.get("smooth").duration(0, WINDOW_MICROS, 0));
    double speed = model.maxSpeed();
    if (model.reactionTime() * speed + speed * speed / (2 * model.deceleration()) > CLEARANCE) {
      throw field.refusal(
          "at its max_speed of %s m/s it would take more than %s m to stop; lower max_speed or reaction_time, or raise deceleration"
              .formatted(Field.plain(speed), Field.plain(CLEARANCE)));
    }
    models.add(model);
    Field match = field.get("match");
    if (match.isGiven()) {
      (match.isList() ? match.items(Integer.MAX_VALUE) : List.of(match))
          .forEach(glob -> addMatch(glob, model));
    }
  }

  private void addMatch(Field field, Model model) {
    String pattern = field.text();
    if (pattern.contains("*") && ++wildcards > SceneLimits.WILDCARD_GLOBS) {
      throw field.refusal("more than the limit of " + SceneLimits.WILDCARD_GLOBS + " globs with *");
    }
    if (catchAll != null && catchAll.index() < model.index()) {
      field.warn(
          "never used, since " + quote(catchAll.name()) + " comes first and matches every id");
    } else if (pattern.equals("*")) {
      catchAll = model;
    }
    matches.add(new ModelMatcher.Match(pattern, model));
  }

  private static Shape bodyShape(Field field) {
    Compound.Part part = ShapeReader.read(field);
    Shape shape =
        part.placement().equals(Transform.IDENTITY)
            ? part.shape()
            : part.shape().placedAt(part.placement());
    if (shape.reach() > SceneLimits.MODEL_REACH) {
      throw field.refusal(
          "reaches more than "
              + Field.plain(SceneLimits.MODEL_REACH)
              + " m from the body's position; lengths are in metres");
    }
    return shape;
  }

  private void addObstacle(Field field) {
    field.allowOnly(OBSTACLE_KEYS);
    Fixture fixture = fixture(field);
    obstacles.add(
        new Obstacle(
            obstacles.size(),
            name(field),
            className(field, "obstacle"),
            fixture.site(),
            fixture.shape(),
            fixture.placement(),
            field.get("margin").number(0, CLEARANCE, 0)));
  }

  private void addZone(Field field) {
    field.allowOnly(ZONE_KEYS);
    Fixture fixture = fixture(field);
    zones.add(
        new Zone(zones.size(), name(field), fixture.site(), fixture.shape(), fixture.placement()));
  }

  /** No pose stays on a site that has a frame, so what stands there moves along with the poses. */
  private Fixture fixture(Field field) {
    Compound.Part part = ShapeReader.read(field.get("shape"));
    Field siteField = field.get("site");
    String site = siteField.isGiven() ? siteField.text() : null;
    SiteFrame frame = site == null ? null : frames.get(site);
    return frame == null
        ? new Fixture(site, part.shape(), part.placement())
        : new Fixture(frame.site(), part.shape(), frame.placement().compose(part.placement()));
  }

  private static String name(Field entry) {
    if (entry.key().isEmpty()) {
      throw entry.refusal("a name cannot be empty");
    }
    return entry.key();
  }

  private static String className(Field entry, String otherwise) {
    Field field = entry.get("class");
    String name = field.isGiven() ? field.text() : otherwise;
    if (name.isEmpty() || name.equals(Rule.ANY)) {
      throw field.refusal(quote(name) + " cannot be the name of a class");
    }
    return name;
  }

  private static @Nullable GeoOrigin origin(Field field) {
    if (!field.isGiven()) {
      return null;
    }
    field.allowOnly(ORIGIN_KEYS);
    return new GeoOrigin(
        field.get("lat").number(-90, 90),
        field.get("lon").number(-180, 360),
        field.get("alt").number(-20_000, 100_000, 0));
  }
}
