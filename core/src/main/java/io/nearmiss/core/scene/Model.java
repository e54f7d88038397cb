package io.nearmiss.core.scene;

import io.nearmiss.geometry.Shape;

/**
 * A kind of moving body.
 *
 * @param index its place in {@link Scene#models()}
 * @param shape in the frame of the body's pose
 * @param reactionTime seconds
 * @param deceleration m/s²; infinite if the model has no braking distance
 * @param hold microseconds
 * @param maxGap microseconds: the model's own, or else the scene's
 * @param smooth microseconds; 0 for no smoothing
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
    long maxGap,
    double maxSpeed,
    long smooth) {}
