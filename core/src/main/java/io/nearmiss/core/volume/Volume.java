package io.nearmiss.core.volume;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;

/** The fixed space that an obstacle or a zone fills. Immutable and thread-safe. */
public sealed interface Volume permits PlacedShape, Prism {
  /** Where its own frame lies on the site. */
  Transform placement();

  /** A box on the site around all that it fills. That of a fence is as large as any site. */
  Bounds bounds();

  /** The same volume in another frame, given the pose of the site's frame in that one. */
  Volume movedBy(Transform move);

  /** False only if it fills nothing within a box on the site. */
  boolean mayMeet(Bounds box);

  /**
   * A shape, in the frame of {@link #placement}, that stands in for the volume while a body moves
   * between two poses. At every moment the body is as far from one as from the other, under any
   * clearance. A depth may be too small.
   *
   * @param ahead how far the body's path is projected from each moment; the same holds along it
   */
  Shape near(Shape body, Transform from, Transform to, Vector3 ahead);

  /** The stand-in for a body that stands at a pose. */
  default Shape near(Shape body, Transform at) {
    return near(body, at, at, Vector3.ZERO);
  }
}
