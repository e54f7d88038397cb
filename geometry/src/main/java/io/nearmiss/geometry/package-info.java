/**
 * Distance and penetration between convex shapes, at rest and in motion.
 *
 * <p>Build an immutable {@link io.nearmiss.geometry.Shape}, pose it as a {@link
 * io.nearmiss.geometry.TransformedShape}, and ask {@link io.nearmiss.geometry.Proximity}. {@link
 * io.nearmiss.geometry.Vertices} takes plain arrays instead, and {@link
 * io.nearmiss.geometry.Segments} has the closest points of segments and lines. {@link
 * io.nearmiss.geometry.Approach} follows two shapes in motion.
 *
 * <p>Lengths are in any one unit, but metres for shapes in motion. Frames are right-handed, angles
 * are radians, and quaternions are written x, y, z, w. No argument may be null, and no result is.
 *
 * <p>Inside, the code has four layers, each built on those before it.
 *
 * <ol>
 *   <li>Shapes. Each is made of convex {@code Core}s, and a {@code PosedCore} is one at a pose.
 *   <li>Two convex parts. {@code ConvexSolver} picks a closed form, such as {@code BoxBox}, or else
 *       {@code GjkEpa}.
 *   <li>Whole shapes. {@code ShapeSolver} takes the least over their parts, {@code ClearanceGap}
 *       measures against upright and swept limits, and {@code LinearCast} finds the time to
 *       contact.
 *   <li>Motion. {@code TimeOfImpact} and {@code ApproachMinimum} halve a motion until {@code
 *       MotionBounds} rules each piece out.
 * </ol>
 */
package io.nearmiss.geometry;
