/**
 * Distance and penetration between convex shapes, at rest and in motion.
 *
 * <p>Build an immutable {@link io.nearmiss.geometry.Shape}, pose it as a {@link
 * io.nearmiss.geometry.TransformedShape}, and ask {@link io.nearmiss.geometry.Proximity}. {@link
 * io.nearmiss.geometry.Vertices} takes plain arrays instead, and {@link
 * io.nearmiss.geometry.Segments} has the closest points of segments and lines.
 *
 * <p>Lengths are in any one unit, frames are right-handed, and quaternions are written x, y, z, w.
 */
package io.nearmiss.geometry;
