package io.nearmiss.geometry;

/**
 * Finds the least signed distance of a pair of convex parts over a motion.
 *
 * <p>Branch and bound settles the value, since turning can make several local minima. A minimum is
 * flat, so its value says little of its moment: the slope then settles that.
 */
final class ApproachMinimum {
  /** Distances closer than this, in metres, are a tie, which the earlier wins. */
  static final double TIE = 1e-8;

  /** A minimum lower than the one found by less than this, in metres, may go unseen. */
  private static final double TOLERANCE = 1e-4;

  /** The moment is settled to this much travel, in metres, and to this fraction at worst. */
  private static final double TRAVEL_PRECISION = 1e-6;

  private static final double FRACTION_PRECISION = 1e-4;

  /** A slope below this share of the pair's speed is rounding on a plateau, not descent. */
  private static final double LEVEL_SLOPE = 1e-6;

  private final MotionPair pair;
  private final MotionBounds bounds;
  private double toBeat;
  private double least;
  private double fraction;

  // The interval beside the best sample on its downhill side; empty if the best is at an end.
  private double bracketStart;
  private double bracketEnd;

  ApproachMinimum(MotionPair pair, MotionBounds bounds) {
    this.pair = pair;
    this.bounds = bounds;
  }

  /** Searches, taking no trouble over distances of {@code toBeat} or more. */
  void find(double from, double to, double toBeat) {
    this.toBeat = toBeat;
    pair.beginSearch();
    MotionSample start = pair.sample(Clearance.CONTACT, from);
    take(start);
    if (from < to) {
      MotionSample end = pair.sample(Clearance.CONTACT, to);
      offer(end);
      search(start, end);
      if (bracketStart < bracketEnd) {
        polish();
      }
    }
  }

  double distance() {
    return least;
  }

  double fraction() {
    return fraction;
  }

  private void search(MotionSample start, MotionSample end) {
    // Samples cannot tell apart what is finer than their own error, and those with one are dear.
    double excess = Math.max(start.separation.excess, end.separation.excess);
    if (bounds.staysAbove(start, end, Math.min(least, toBeat) - Math.max(TOLERANCE, excess))
        || pair.isInstant(start, end)
        || pair.givesUp()) {
      if (excess == 0 && isDownhillOfBest(start, end) && !bounds.staysAbove(start, end, toBeat)) {
        bracketStart = start.fraction;
        bracketEnd = end.fraction;
      }
      return;
    }
    int mark = pair.mark();
    MotionSample middle = pair.sample(Clearance.CONTACT, (start.fraction + end.fraction) / 2);
    offer(middle);
    search(start, middle);
    search(middle, end);
    pair.release(mark);
  }

  private boolean isDownhillOfBest(MotionSample start, MotionSample end) {
    return (start.fraction == fraction && descends(start))
        || (end.fraction == fraction && !descends(end));
  }

  /** Narrows the bracket to where the descent stops, which on a plateau is its beginning. */
  private void polish() {
    MotionSample left = pair.sample(Clearance.CONTACT, bracketStart);
    MotionSample right = pair.sample(Clearance.CONTACT, bracketEnd);
    double precision = Math.min(FRACTION_PRECISION, TRAVEL_PRECISION / pair.speed());
    for (int step = 0; !pair.isInstant(left, right); step++) {
      double margin = precision / (right.fraction - left.fraction);
      if (margin >= 0.5) {
        break;
      }
      double share = Math.max(margin, Math.min(1 - margin, guess(step, left, right)));
      MotionSample next = pair.sample(Clearance.CONTACT, MotionSample.between(left, right, share));
      boolean minimumIsLater = next.fraction < fraction;
      if (next.gap <= least + TIE) {
        least = Math.min(least, next.gap);
        fraction = next.fraction;
        minimumIsLater = descends(next);
      }
      if (minimumIsLater) {
        left = next;
      } else {
        right = next;
      }
    }
  }

  /** Takes turns between the guesses that suit a smooth minimum, a corner and a plateau. */
  private double guess(int step, MotionSample left, MotionSample right) {
    double width = right.fraction - left.fraction;
    double fall = -pair.slope(left) * width;
    double rise = pair.slope(right) * width;
    if (!(fall > 0 && rise > 0)) {
      return 0.5;
    }
    return switch (step % 4) {
      case 0, 1 -> fall / (fall + rise);
      case 2 -> (left.gap - right.gap + rise) / (fall + rise);
      default -> 0.5;
    };
  }

  private boolean descends(MotionSample sample) {
    return pair.slope(sample) < -LEVEL_SLOPE * pair.speed();
  }

  private void offer(MotionSample sample) {
    if (beats(sample.gap, sample.fraction, least, fraction)) {
      take(sample);
    }
  }

  private void take(MotionSample sample) {
    least = sample.gap;
    fraction = sample.fraction;
    bracketStart = fraction;
    bracketEnd = fraction;
  }

  /** Whether one distance is less than another, or ties with it and comes earlier. */
  static boolean beats(double distance, double at, double other, double otherAt) {
    return distance < other - TIE || (distance <= other + TIE && at < otherAt);
  }
}
