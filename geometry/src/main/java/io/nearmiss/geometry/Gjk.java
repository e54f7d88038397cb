package io.nearmiss.geometry;

/**
 * The search of Gilbert, Johnson and Keerthi for the point of a difference nearest to the origin.
 * The simplex bounds the distance from above, and each support point bounds it from below.
 */
final class Gjk {
  enum Outcome {
    /** The simplex holds the answer, or is past the limit that was asked about. */
    APART,
    /** The cores overlap, or no plane between them was found. */
    MEETING,
    /** The cores are apart, but the bounds never met: only {@link Gjk#lower} is safe to report. */
    UNFINISHED
  }

  private static final int MOST_STEPS = 256;

  /** Progress can be too small to show in a rounded distance, and still lead somewhere. */
  private static final int MOST_IDLE_STEPS = 4;

  private final MinkowskiDifference difference;
  private final Simplex simplex;

  /** The cores are at least this far apart. */
  double lower;

  // The direction, of any length, along which they are.
  double lowerX;
  double lowerY;
  double lowerZ;

  Gjk(MinkowskiDifference difference, Simplex simplex) {
    this.difference = difference;
    this.simplex = simplex;
  }

  Outcome search() {
    return search(0, Double.POSITIVE_INFINITY);
  }

  /**
   * Stops early: MEETING once the distance is at most {@code near}, APART once past {@code far}.
   */
  Outcome search(double near, double far) {
    Simplex simplex = this.simplex;
    Frame b = difference.bInA;
    boolean concentric = Scalars.square(b.x, b.y, b.z) == 0;
    simplex.start(difference.support(concentric ? 1 : b.x, b.y, b.z));
    double meeting = near + difference.touching;
    lower = 0;
    double least = Double.POSITIVE_INFINITY;
    int idleSteps = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      double upper = Math.sqrt(simplex.square);
      if (upper <= meeting) {
        return Outcome.MEETING;
      }
      if (upper < least) {
        least = upper;
      } else if (++idleSteps == MOST_IDLE_STEPS) {
        // Unless rounding has thrown the simplex back, it is as near as doubles can tell.
        return lower > meeting && upper <= least + difference.touching
            ? Outcome.APART
            : unfinished(meeting);
      }
      int next = difference.support(-simplex.vx, -simplex.vy, -simplex.vz);
      double gap = difference.vertex(next).dot(simplex.vx, simplex.vy, simplex.vz) / upper;
      if (gap > lower) {
        lower = gap;
        lowerX = -simplex.vx;
        lowerY = -simplex.vy;
        lowerZ = -simplex.vz;
      }
      if ((upper - gap <= difference.tolerance && gap > meeting)
          || gap > far + difference.touching) {
        return Outcome.APART;
      }
      simplex.add(next);
      if (simplex.size == 4) {
        return Outcome.MEETING;
      }
    }
    return unfinished(meeting);
  }

  private Outcome unfinished(double meeting) {
    return lower > meeting ? Outcome.UNFINISHED : Outcome.MEETING;
  }
}
