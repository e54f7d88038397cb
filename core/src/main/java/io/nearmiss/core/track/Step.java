package io.nearmiss.core.track;

import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import org.jspecify.annotations.Nullable;

/** A body's steady motion, from where its sweeps have got to until {@code end}. */
record Step(Transform from, Transform to, long end, Ending ending, double speed, boolean held) {

  /** The first part of a step that starts at {@code start}, up to the end of an era. */
  Step cutAt(long start, long eraEnd) {
    double fraction = (double) (eraEnd - start) / (double) (end - start);
    Transform cut = from.equals(to) ? from : Transform.interpolate(from, to, fraction);
    return new Step(from, cut, eraEnd, Ending.RECONFIGURED, speed, held);
  }

  /** The step's speed, in the direction of an estimated velocity or, with none, in its own. */
  Vector3 velocity(@Nullable Vector3 estimate) {
    Vector3 way = estimate != null ? estimate : to.position().minus(from.position());
    double length = way.length();
    return speed == 0 || length == 0 ? Vector3.ZERO : way.times(speed / length);
  }

  Step after(Step firstPart) {
    return new Step(firstPart.to, to, end, ending, speed, held);
  }
}
