package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.CLEARANCE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a scene's text into a {@link Scene}. */
final class SceneParser {
  private static final double DEFAULT_HYSTERESIS = 0.1;
  private static final int DEFAULT_MAX_CROWD = 128;
  private static final long DEFAULT_MAX_GAP = 2_000_000;

  private static final List<String> ORIGIN_KEYS = List.of("lat", "lon", "alt");

  private final long sceneMaxGap;
  private final @Nullable GeoOrigin origin;

  private final List<Model> models = new ArrayList<>();
  private final List<ModelMatcher.Match> matches = new ArrayList<>();

  private int wildcards;
  private @Nullable Model catchAll;

  private SceneParser(SceneDocuments scene) {
    sceneMaxGap = ModelReader.maxGap(scene.setting("max_gap"), DEFAULT_MAX_GAP);
    origin = origin(scene.setting("origin"));
    for (Field other : scene.given("origin")) {
      if (!Objects.equals(origin(other), origin)) {
        throw other.refusal(
            "it differs from the origin in "
                + scene.setting("origin").complaints().file()
                + "; a scene has one");
      }
    }
  }

  /** Files are named relative to {@code name}. */
  static Scene parse(String name, String text, SceneFiles files) {
    Complaints complaints = new Complaints(name);
    SceneDocuments scene = new SceneDocuments(text, complaints, files);
    SceneParser parser = new SceneParser(scene);
    return new Scene(parser.contents(scene, files), parser.origin, complaints.warnings());
  }

  private Scene.Contents contents(SceneDocuments scene, SceneFiles files) {
    Points points = Points.onSite(origin);
    Map<String, SiteFrame> frames =
        SiteFrames.read(scene.entries("frames", SceneLimits.FRAMES), points);
    double hysteresis =
        scene
            .setting("hysteresis")
            .number(SceneLimits.LEAST_HYSTERESIS, CLEARANCE, DEFAULT_HYSTERESIS);
    List<Field> modelEntries = scene.entries("models", SceneLimits.MODELS);
    modelEntries.forEach(this::addModel);
    if (models.isEmpty()) {
      throw scene
          .own()
          .refusal(
              "the scene has no models, so no pose could be used; the simplest is"
                  + " models: {body: {match: \"*\", shape: {type: sphere, radius: 0.3}}}");
    }
    FixtureReader fixtures = new FixtureReader(points, frames, files);
    List<Obstacle> obstacles = fixtures.obstacles(scene.entries("obstacles", Integer.MAX_VALUE));
    List<Zone> zones = fixtures.zones(scene.entries("zones", Integer.MAX_VALUE));
    modelEntries.forEach(model -> ModelReader.checkCarried(model, models));
    List<Rule> rules =
        new RuleReader(models, obstacles, zones).read(scene.items("rules", SceneLimits.RULES));
    return new Scene.Contents(
        hysteresis,
        scene.setting("max_crowd").wholeNumber(2, SceneLimits.CROWD, DEFAULT_MAX_CROWD),
        models,
        new ModelMatcher(matches),
        obstacles,
        zones,
        rules,
        frames,
        ClockOffsets.read(scene.entries("clock_offsets", SceneLimits.CLOCK_OFFSETS)));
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
