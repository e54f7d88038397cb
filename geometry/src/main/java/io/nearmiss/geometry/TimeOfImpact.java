package io.nearmiss.geometry;

/**
 * Finds the first moment at which a pair of convex parts crosses a clearance, in either direction.
 *
 * <p>Intervals are halved, earliest first, until a bound shows that they hold no crossing or a
 * sample lands on the other side. Only a sample is ever returned, so no crossing is invented.
 */
final class TimeOfImpact {
  /** Metres from the limit within which a crossing is located. */
  private static final double PRECISION = 1e-7;

  /** An excursion past the limit may go unseen if it is shallower than this, in metres. */
  private static final double TOLERANCE = 2e-4;

  /** Most searches end within a few samples, and can afford to look for far shallower ones. */
  private static final double FINE_TOLERANCE = 1e-6;

  private static final int FINE_SAMPLES = 24;

  /** False position can crawl, so one step in this many halves the bracket instead. */
  private static final int STEPS_PER_HALVING = 4;

  private final MotionPair pair;
  private final MotionBounds bounds;
  private Clearance clearance = Clearance.CONTACT;
  private boolean entering;

  TimeOfImpact(MotionPair pair, MotionBounds bounds) {
    this.pair = pair;
    this.bounds = bounds;
  }

  /** The first fraction at which the pair is within (if entering) or beyond the clearance. */
  double first(Clearance clearance, boolean entering, double from, double to) {
    this.clearance = clearance;
    this.entering = entering;
    pair.beginSearch();
    MotionSample start = pair.sample(clearance, from);
    if (hasCrossed(start)) {
      return from;
    }
    return from < to ? search(start, pair.sample(clearance, to)) : Approach.NEVER;
  }

  /** Searches after {@code start}, which has not crossed. */
  private double search(MotionSample start, MotionSample end) {
    if (hasCrossed(end)) {
      return locate(start, end);
    }
    if (staysShallow(start, end)) {
      return Approach.NEVER;
    }
    if (pair.givesUp()) {
      return entering ? end.fraction : Approach.NEVER;
    }
    int mark = pair.mark();
    MotionSample middle = pair.sample(clearance, (start.fraction + end.fraction) / 2);
    double found = search(start, middle);
    if (found == Approach.NEVER) {
      found = search(middle, end);
    }
    pair.release(mark);
    return found;
  }

  /** Narrows a bracket by the Illinois method, searching each stretch that it steps over. */
  private double locate(MotionSample before, MotionSample after) {
    double weightBefore = 1;
    double weightAfter = 1;
    boolean lastCrossed = false;
    for (int step = 1; !pair.isInstant(before, after); step++) {
      boolean tight = isAtLimit(before) && isAtLimit(after);
      if (tight && (staysShallow(before, after) || pair.givesUp())) {
        break;
      }
      double share =
          tight || step % STEPS_PER_HALVING == 0
              ? 0.5
              : falsePosition(before, weightBefore, after, weightAfter);
      MotionSample next = pair.sample(clearance, MotionSample.between(before, after, share));
      boolean crossed = hasCrossed(next);
      boolean sameSideAgain = step > 1 && crossed == lastCrossed;
      lastCrossed = crossed;
      if (crossed) {
        after = next;
        weightAfter = 1;
        weightBefore *= sameSideAgain ? 0.5 : 1;
      } else {
        double earlier = search(before, next);
        if (earlier != Approach.NEVER) {
          return earlier;
        }
        before = next;
        weightBefore = 1;
        weightAfter *= sameSideAgain ? 0.5 : 1;
      }
    }
    return after.fraction;
  }

  /** Aims just to the side of the limit whose end is still far from it, so that both close in. */
  private static double falsePosition(
      MotionSample before, double weightBefore, MotionSample after, double weightAfter) {
    double farGap = Math.abs(before.gap) > Math.abs(after.gap) ? before.gap : after.gap;
    double aim = Math.copySign(PRECISION / 2, farGap);
    double left = (before.gap - aim) * weightBefore;
    double right = (after.gap - aim) * weightAfter;
    return left / (left - right);
  }

  private boolean staysShallow(MotionSample start, MotionSample end) {
    double tolerance = pair.samplesTaken() < FINE_SAMPLES ? FINE_TOLERANCE : TOLERANCE;
    return pair.isInstant(start, end)
        || (entering
            ? bounds.staysAbove(start, end, -tolerance)
            : bounds.staysBelow(start, end, tolerance));
  }

  private boolean hasCrossed(MotionSample sample) {
    return sample.isWithin() == entering;
  }

  private static boolean isAtLimit(MotionSample sample) {
    return Math.abs(sample.gap) <= PRECISION;
  }
}
