package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneLimits.CLEARANCE;
import static io.nearmiss.core.scene.SceneLimits.GAP_MICROS;
import static io.nearmiss.core.scene.SceneLimits.WINDOW_MICROS;

import io.nearmiss.core.text.Counts;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads one entry of {@code models}, and warns of settings that invite false or missed alerts. */
final class ModelReader {
  private static final double DEFAULT_MAX_SPEED = 100;

  /** A stopping distance beyond this, at a speed that nobody chose, is surely not meant. */
  private static final double LONGEST_UNCHOSEN_STOP = 10;

  private static final double LONGEST_LIKELY_STOP = 1_000;
  private static final long LONGEST_LIKELY_SMOOTH = 10_000_000;
  private static final long LONGEST_LIKELY_GAP = 300_000_000;

  private static final List<String> KEYS =
      List.of(
          "match",
          "class",
          "shape",
          "margin",
          "reaction_time",
          "deceleration",
          "hold",
          "hold_when",
          "max_gap",
          "max_speed",
          "smooth",
          "noise",
          "heading",
          "carries");

  private ModelReader() {}

  static Model read(Field field, int index, long sceneMaxGap) {
    field.allowOnly(KEYS);
    Model model =
        new Model(
            index,
            SceneParser.name(field),
            SceneParser.className(field, field.key()),
            shape(field.get("shape")),
            field.get("margin").number(0, CLEARANCE, SceneSource.DEFAULT_MARGIN),
            field.get("reaction_time").duration(0, WINDOW_MICROS, 0) / 1e6,
            field.get("deceleration").positive(SceneLimits.SPEED, Double.POSITIVE_INFINITY),
            field.get("hold").duration(0, GAP_MICROS, 0),
            field.get("hold_when").choice("always", "still").equals("still"),
            maxGap(field.get("max_gap"), sceneMaxGap),
            field.get("max_speed").positive(SceneLimits.SPEED, DEFAULT_MAX_SPEED),
            field.get("smooth").duration(0, WINDOW_MICROS, 0),
            field.get("noise").number(0, SceneLimits.NOISE, 0),
            field.get("heading").choice("reported", "travel").equals("travel"),
            carried(field).stream().map(Field::text).distinct().sorted().toList());
    if (model.noise() > 0 && model.smooth() > 0) {
      throw field
          .get("smooth")
          .refusal("it does not combine with 'noise', which does its work; remove it");
    }
    checkStoppingDistance(field, model);
    if (model.smooth() > LONGEST_LIKELY_SMOOTH) {
      field
          .get("smooth")
          .warn(
              "over so long a window the fitted position is far from any body that moves, and its collisions are missed; use a second or two");
    }
    if (model.holdsOnlyAtRest() && model.hold() == 0) {
      field.get("hold_when").warn("it has no effect without a 'hold'");
    }
    return model;
  }

  /** Once all models are known: a class that is carried must be some model's. */
  static void checkCarried(Field field, List<Model> models) {
    for (Field rider : carried(field)) {
      Set<String> classes =
          models.stream().map(Model::className).collect(Collectors.toCollection(TreeSet::new));
      if (!classes.contains(rider.text())) {
        throw rider.refusal(
            "no model has the class "
                + Complaints.quote(rider.text())
                + "; "
                + Spelling.advice(rider.text(), classes));
      }
    }
  }

  private static List<Field> carried(Field model) {
    Field carries = model.get("carries");
    return carries.isGiven() && !carries.isList()
        ? List.of(carries)
        : carries.items(SceneLimits.MODELS);
  }

  static long maxGap(Field field, long otherwise) {
    long maxGap = field.duration(1, GAP_MICROS, otherwise);
    if (field.isGiven() && maxGap > LONGEST_LIKELY_GAP) {
      field.warn(
          "a body that is silent for so long is taken to have moved in a straight line, and counts as watched; for bodies that park, use 'hold'");
    }
    return maxGap;
  }

  private static void checkStoppingDistance(Field field, Model model) {
    String speed = Field.plain(model.maxSpeed());
    double stop = model.stoppingDistance(model.maxSpeed());
    if (stop > CLEARANCE) {
      throw field.refusal(
          "at its max_speed of %s m/s it would take more than %s m to stop; lower max_speed or reaction_time, or raise deceleration"
              .formatted(speed, Field.plain(CLEARANCE)));
    }
    boolean chosen = field.get("max_speed").isGiven();
    if (stop > (chosen ? LONGEST_LIKELY_STOP : LONGEST_UNCHOSEN_STOP)) {
      field.warn(
          "at %s max_speed of %s m/s its stopping distance is %s m, so one stray pose can raise near misses that far away; set max_speed a little above its true top speed"
              .formatted(chosen ? "its" : "the default", speed, Counts.count(Math.round(stop))));
    }
  }

  private static Shape shape(Field field) {
    Compound.Part part = ShapeReader.read(field, Points.RELATIVE);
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
}
