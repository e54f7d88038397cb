package io.nearmiss.core.rules;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.geometry.Shape;
import org.jspecify.annotations.Nullable;

/**
 * A model or an obstacle, as the pair checks see it. Sweeps and spans carry its index, never its
 * shape.
 *
 * @param modelShape null for an obstacle
 * @param obstacle null for a model
 * @param reactionTime seconds
 * @param deceleration infinite where there is no braking distance
 * @param noise its model's
 * @param padAcross its half of the widest horizontal base threshold that it can be part of
 * @param padUp the same, vertically
 * @param lookAhead the seconds of travel that its bounds must hold; 0 if no rule warns of it
 * @param ruleClass the same number for all colliders that the rules cannot tell apart
 */
public record Collider(
    int index,
    String className,
    @Nullable Shape modelShape,
    @Nullable Obstacle obstacle,
    double margin,
    double reactionTime,
    double deceleration,
    double noise,
    double padAcross,
    double padUp,
    double lookAhead,
    int ruleClass) {

  /** A model's shape. An obstacle has a {@link Volume} instead. */
  public Shape shape() {
    return requireNonNull(modelShape);
  }

  public boolean fixed() {
    return obstacle != null;
  }

  public boolean solid() {
    return obstacle == null || obstacle.solid();
  }

  /** What a speed adds to a threshold: the way covered while reacting and while braking. */
  public double stoppingDistance(double speed) {
    return reactionTime * speed + speed * speed / (2 * deceleration);
  }
}
