package io.nearmiss.app.check;

import static io.nearmiss.app.check.Figures.roughly;

import io.nearmiss.core.scene.Model;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The settings of one model that its bodies' poses call for, each with its reason. */
final class Advice {
  /** Less jitter, in metres, is lost in the usual hysteresis. */
  private static final double HARMLESS_JITTER = 0.02;

  /** Between rarer poses a body's own turns cannot be told from jitter. */
  private static final double LONGEST_TELLING_INTERVAL = 1.5;

  /** In m/s. Jitter alone does not keep this up. */
  private static final double WALKING = 0.8;

  private final Model model;
  private final Map<String, BodyMeasures> bodies;
  private final Map<String, String> reasons = new LinkedHashMap<>();

  Advice(Model model, Map<String, BodyMeasures> bodies) {
    this.model = model;
    this.bodies = bodies;
    noise();
    maxGap();
    maxSpeed();
    heading();
  }

  void addTo(Table table) {
    reasons.forEach((setting, reason) -> table.add(model.name(), setting, reason));
  }

  private void noise() {
    ToDoubleFunction<BodyMeasures> jitter =
        body -> body.interval(0.5) > LONGEST_TELLING_INTERVAL ? Double.NaN : body.jitter();
    double usual = median(jitter);
    if (usual >= HARMLESS_JITTER && usual > 1.5 * model.noise()) {
      reasons.put(
          "noise: " + roughly(usual),
          "its positions jitter by that much; use more if they also drift"
              + (model.smooth() > 0 ? ", and remove smooth" : ""));
    }
    double covered = Math.max(HARMLESS_JITTER, Math.max(usual, model.noise()));
    List<String> noisier = where(body -> jitter.applyAsDouble(body) > 2.5 * covered);
    if (!noisier.isEmpty()) {
      reasons.put(
          "a second model", "these jitter far more than the rest: " + Figures.some(noisier));
    }
  }

  /** A feed that is only just in time loses its body with the first pose that is dropped. */
  private void maxGap() {
    double slowest =
        values(body -> body.poses() < 4 ? Double.NaN : body.interval(0.5)).max().orElse(0);
    if (2e6 * slowest >= (double) model.maxGap()) {
      reasons.put(
          "max_gap: " + roughly(3.5 * slowest) + "s",
          "poses come as rarely as every "
              + roughly(slowest)
              + " s, and some will be late or lost");
    }
  }

  private void maxSpeed() {
    double fastest = values(BodyMeasures::topStepSpeed).max().orElse(0);
    double travel = values(BodyMeasures::topSpeed).max().orElse(0);
    boolean tooLow = travel > model.maxSpeed();
    double stop = model.stoppingDistance(model.maxSpeed());
    if (tooLow || (travel > 0.1 && stop > 0 && model.maxSpeed() > 5 * fastest)) {
      reasons.put(
          "max_speed: " + roughly(2 * fastest),
          tooLow
              ? "it travels at up to "
                  + roughly(travel)
                  + " m/s, and a step over max_speed is not watched"
              : "twice what was seen; now one stray pose can add "
                  + roughly(stop)
                  + " m to a threshold");
    }
  }

  private void heading() {
    List<String> unturned = where(body -> !body.turned() && body.topSpeed() > WALKING);
    if (!model.facesTravel()
        && !isRound(model.shape())
        && !unturned.isEmpty()
        && where(BodyMeasures::turned).isEmpty()) {
      reasons.put(
          "heading: travel", "its shape is not round, and it moves without ever reporting a turn");
    }
  }

  /** Whether it takes about the same room whichever way it faces. */
  private static boolean isRound(Shape shape) {
    DoubleSummaryStatistics reach =
        IntStream.range(0, 8)
            .mapToDouble(
                i ->
                    Bounds.of(new TransformedShape(shape, Transform.at(0, 0, 0, i * Math.PI / 4)))
                        .maxX())
            .summaryStatistics();
    return reach.getMin() > 0.9 * reach.getMax();
  }

  private List<String> where(Predicate<BodyMeasures> test) {
    return bodies.entrySet().stream()
        .filter(body -> test.test(body.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private double median(ToDoubleFunction<BodyMeasures> measure) {
    double[] sorted = values(measure).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[(sorted.length - 1) / 2];
  }

  private DoubleStream values(ToDoubleFunction<BodyMeasures> measure) {
    return bodies.values().stream().mapToDouble(measure).filter(Double::isFinite);
  }
}
