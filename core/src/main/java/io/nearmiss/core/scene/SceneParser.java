package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.CLEARANCE;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a scene's text into a {@link Scene}. */
final class SceneParser {
  private static final double DEFAULT_HYSTERESIS = 0.1;
  private static final int DEFAULT_MAX_CROWD = 128;
  private static final long DEFAULT_MAX_GAP = 2_000_000;

  /** About 20 km, if read as degrees. */
  private static final double NEARBY_DEGREES = 0.2;

  private static final List<String> SCENE_KEYS =
      List.of(
          "max_gap",
          "max_crowd",
          "hysteresis",
          "models",
          "obstacles",
          "zones",
          "rules",
          "frames",
          "origin",
          "clock_offsets");
  private static final List<String> OBSTACLE_KEYS = List.of("class", "site", "shape", "margin");
  private static final List<String> ZONE_KEYS = List.of("site", "shape");
  private static final List<String> ORIGIN_KEYS = List.of("lat", "lon", "alt");

  /** An obstacle's or zone's shape, and where it stands. */
  private record Fixture(@Nullable String site, Shape shape, Transform placement) {
    Volume volume() {
      return new PlacedShape(shape, placement);
    }
  }

  private final long sceneMaxGap;
  private final @Nullable GeoOrigin origin;
  private final Map<String, SiteFrame> frames;
  private final List<Model> models = new ArrayList<>();
  private final List<ModelMatcher.Match> matches = new ArrayList<>();
  private final List<Obstacle> obstacles = new ArrayList<>();
  private final List<Zone> zones = new ArrayList<>();
  private int wildcards;
  private @Nullable Model catchAll;

  private SceneParser(Field root) {
    sceneMaxGap = ModelReader.maxGap(root.get("max_gap"), DEFAULT_MAX_GAP);
    origin = origin(root.get("origin"));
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
    SceneParser parser = new SceneParser(root);
    return new Scene(parser.contents(root), parser.origin, complaints.warnings());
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
    root.get("models")
        .entries(SceneLimits.MODELS)
        .forEach(model -> ModelReader.checkCarried(model, models));
    List<Rule> rules = new RuleReader(models, obstacles, zones).read(root.get("rules"));
    return new Scene.Contents(
        hysteresis,
        root.get("max_crowd").wholeNumber(2, SceneLimits.CROWD, DEFAULT_MAX_CROWD),
        models,
        new ModelMatcher(matches),
        obstacles,
        zones,
        rules,
        frames,
        ClockOffsets.read(root.get("clock_offsets")));
  }

  private void addModel(Field field) {
    Model model = ModelReader.read(field, models.size(), sceneMaxGap);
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

  private void addObstacle(Field field) {
    field.allowOnly(OBSTACLE_KEYS);
    Fixture fixture = fixture(field);
    obstacles.add(
        new Obstacle(
            obstacles.size(),
            name(field),
            className(field, "obstacle"),
            fixture.site(),
            fixture.volume(),
            field.get("margin").number(0, CLEARANCE, 0),
            true));
  }

  private void addZone(Field field) {
    field.allowOnly(ZONE_KEYS);
    Fixture fixture = fixture(field);
    zones.add(new Zone(zones.size(), name(field), fixture.site(), List.of(fixture.volume())));
  }

  /** No pose stays on a site that has a frame, so what stands there moves along with the poses. */
  private Fixture fixture(Field field) {
    Compound.Part part = ShapeReader.read(field.get("shape"));
    if (liesAtTheOriginsDegrees(part)) {
      field.warn(
          "its coordinates look like latitude and longitude in degrees, but are read as metres from the origin");
    }
    Field siteField = field.get("site");
    String site = siteField.isGiven() ? siteField.text() : null;
    SiteFrame frame = site == null ? null : frames.get(site);
    return frame == null
        ? new Fixture(site, part.shape(), part.placement())
        : new Fixture(frame.site(), part.shape(), frame.placement().compose(part.placement()));
  }

  /** Whether a shape is centred where the origin's own degrees would put it. */
  private boolean liesAtTheOriginsDegrees(Compound.Part part) {
    if (origin == null || Math.hypot(origin.lat(), origin.lon()) < 1) {
      return false;
    }
    Bounds box = Bounds.of(new TransformedShape(part.shape(), part.placement()));
    double x = (box.minX() + box.maxX()) / 2;
    double y = (box.minY() + box.maxY()) / 2;
    return Math.hypot(x - origin.lat(), y - origin.lon()) < NEARBY_DEGREES
        || Math.hypot(x - origin.lon(), y - origin.lat()) < NEARBY_DEGREES;
  }

  static String name(Field entry) {
    if (entry.key().isEmpty()) {
      throw entry.refusal("a name cannot be empty");
    }
    return entry.key();
  }

  static String className(Field entry, String otherwise) {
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
