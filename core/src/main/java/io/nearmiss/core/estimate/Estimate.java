package io.nearmiss.core.estimate;

import io.nearmiss.geometry.Vector3;

/**
 * Where a body was at the time of a pose, in that pose's own frame.
 *
 * @param positionError the standard deviation of the position along an axis
 * @param velocityError the same for the velocity
 * @param outlier whether the pose was passed over, as an outlier or as stale
 */
public record Estimate(
    Vector3 position,
    Vector3 velocity,
    double positionError,
    double velocityError,
    boolean outlier) {}
