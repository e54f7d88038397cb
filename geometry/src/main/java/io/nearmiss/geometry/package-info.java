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
 */
package io.nearmiss.geometry;
