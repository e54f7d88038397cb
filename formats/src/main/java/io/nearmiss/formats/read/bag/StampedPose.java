package io.nearmiss.formats.read.bag;

import io.nearmiss.geometry.Transform;
import org.jspecify.annotations.Nullable;

/**
 * One pose or transform out of a message.
 *
 * @param stamp the header's time in microseconds
 * @param pose null if the numbers are not finite or the quaternion is zero
 */
record StampedPose(Link link, long stamp, @Nullable Transform pose) {}
