package io.nearmiss.core.track;

import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Transform;

/** A body's steady motion, from where its sweeps have got to until {@code end}. */
record Step(Transform from, Transform to, long end, Ending ending, double speed, boolean held) {

  /** The first part of a step that starts at {@code start}, up to the end of an era. */
  Step cutAt(long start, long eraEnd) {
    double fraction = (double) (eraEnd - start) / (double) (end - start);
    Transform cut = from.equals(to) ? from : Transform.interpolate(from, to, fraction);
    return new Step(from, cut, eraEnd, Ending.RECONFIGURED, speed, held);
  }

  Step after(Step firstPart) {
    return new Step(firstPart.to, to, end, ending, speed, held);
  }
}
