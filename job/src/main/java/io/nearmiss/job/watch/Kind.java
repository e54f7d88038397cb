package io.nearmiss.job.watch;

import io.nearmiss.geometry.Shape;

/**
 * What a model and an obstacle have in common. Records carry the index, never the shape.
 *
 * @param reactionTime seconds
 * @param deceleration infinite where there is no braking distance
 * @param padAcross this kind's half of the widest horizontal base threshold that it can be part of
 * @param padUp the same, vertically
 * @param ruleClass the same number for all kinds that the rules cannot tell apart
 */
public record Kind(
    int index,
    String className,
    Shape shape,
    boolean fixed,
    double margin,
    double reactionTime,
    double deceleration,
    double padAcross,
    double padUp,
    int ruleClass) {

  /** What a speed adds to a threshold: the way covered while reacting and while braking. */
  public double stoppingDistance(double speed) {
    return reactionTime * speed + speed * speed / (2 * deceleration);
  }
}
