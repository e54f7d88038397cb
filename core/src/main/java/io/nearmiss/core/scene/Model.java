package io.nearmiss.core.scene;

import io.nearmiss.geometry.Shape;
import java.util.List;

/**
 * A kind of moving body.
 *
 * @param index its place in {@link Scene#models()}
 * @param shape in the frame of the body's pose
 * @param reactionTime seconds
 * @param deceleration m/s²; infinite if the model has no braking distance
 * @param hold microseconds
 * @param holdsOnlyAtRest whether a body that falls silent on the move is lost instead of held
 * @param maxGap microseconds: the model's own, or else the scene's
 * @param smooth microseconds; 0 for no smoothing
 * @param noise the standard deviation of a reported position, per axis; 0 takes poses as they are
 * @param facesTravel whether the body faces the way that it last travelled
 * @param carries the classes that may ride it, sorted
 */
public record Model(
    int index,
    String name,
    String className,
    Shape shape,
    double margin,
    double reactionTime,
    double deceleration,
    long hold,
    boolean holdsOnlyAtRest,
    long maxGap,
    double maxSpeed,
    long smooth,
    double noise,
    boolean facesTravel,
    List<String> carries) {
  /** The way that it covers from a speed while reacting and while braking. */
  public double stoppingDistance(double speed) {
    return reactionTime * speed + speed * speed / (2 * deceleration);
  }
}
