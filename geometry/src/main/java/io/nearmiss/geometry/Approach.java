package io.nearmiss.geometry;

import static java.util.Objects.requireNonNull;

/**
 * Answers questions about two shapes while each moves from one pose to another, in a straight line
 * and turning steadily by the shortest arc, as {@link Transform#interpolate} does.
 *
 * <p>Lengths are metres. A moment is a fraction of the two motions, from 0 to 1; any other, or a
 * range that runs backwards, is refused with an IllegalArgumentException. No pass of 0.2 mm beyond
 * a limit is missed, however brief, and none is invented. No answer depends on an earlier question.
 *
 * <p>An instance is reusable and, once warm, allocates nothing. Use one for each thread.
 */
public final class Approach {
  /** The answer when there is no such moment. It compares as later than every fraction. */
  public static final double NEVER = Double.POSITIVE_INFINITY;

  /** A depth is dear, so between two compounds the deepest of this many overlaps stands for all. */
  private static final int MOST_OVERLAPS = 256;

  private final MotionPair pair;
  private final TimeOfImpact crossing;
  private final ApproachMinimum minimum;
  private final Separation scratch = new Separation();
  private Core[] coresA = {};
  private Core[] coresB = {};
  private int pairs;
  private long firstKey;

  /** Uses the workspace only during a question, so the thread's other queries may share it. */
  public Approach(Workspace workspace) {
    this(workspace, MotionPair.SAMPLE_BUDGET);
  }

  Approach(Workspace workspace, int sampleBudget) {
    pair = new MotionPair(requireNonNull(workspace, "workspace is null"), sampleBudget);
    MotionBounds bounds = new MotionBounds(pair);
    crossing = new TimeOfImpact(pair, bounds);
    minimum = new ApproachMinimum(pair, bounds);
  }

  /**
   * Takes on two shapes and their motions. The work waits until a question needs it, and a question
   * before the first call throws IllegalStateException.
   *
   * @throws IllegalArgumentException if a position is beyond 1e30; nothing then changes
   */
  public void set(
      Shape a, Transform aFrom, Transform aTo, Shape b, Transform bFrom, Transform bTo) {
    Limits.position(aFrom);
    Limits.position(aTo);
    Limits.position(bFrom);
    Limits.position(bTo);
    int newPairs = Math.multiplyExact(a.cores.length, b.cores.length);
    firstKey += pairs;
    pairs = newPairs;
    coresA = a.cores;
    coresB = b.cores;
    pair.a.motion.set(aFrom, aTo);
    pair.b.motion.set(bFrom, bTo);
    pair.spheresA.set(coresA);
    pair.spheresB.set(coresB);
  }

  /**
   * Whether the shapes are within a clearance at a moment. At 0 and at 1 this depends on the shapes
   * and the two poses there alone, so consecutive motions agree about the moment that they share.
   */
  public boolean isWithin(Clearance clearance, double fraction) {
    requireRange(fraction, fraction);
    return selectPairWithin(clearance, fraction);
  }

  /** The signed distance at a moment. */
  public double distanceAt(double fraction) {
    separationAt(fraction, scratch);
    return scratch.distance();
  }

  /** Fills {@code out} with the signed distance, closest points and normal at a moment. */
  public void separationAt(double fraction, Separation out) {
    requireRange(fraction, fraction);
    double least = NEVER;
    int overlaps = 0;
    for (int i = 0; i < pairs; i++) {
      if (select(i, fraction, fraction, least)) {
        if (givesUpAfter(overlaps)) {
          break;
        }
        pair.beginSearch();
        MotionSample sample = pair.sample(Clearance.CONTACT, fraction);
        overlaps += sample.gap < 0 ? 1 : 0;
        if (!(sample.gap >= least)) {
          least = sample.gap;
          out.copy(sample.separation);
        }
      }
    }
  }

  /**
   * How fast the closest points approach along the normal, in metres per whole motion; negative
   * when they part.
   *
   * @param at what {@link #separationAt} gave for the same moment
   */
  public double closingSpeedAt(double fraction, Separation at) {
    requireRange(fraction, fraction);
    return pair.closingSpeed(fraction, at);
  }

  /**
   * The first moment of a range at which the shapes are within a clearance, or {@link #NEVER}.
   * Unless it is {@code from}, they are then within a micrometre of the limit.
   */
  public double firstWithin(Clearance clearance, double from, double to) {
    requireRange(from, to);
    double first = NEVER;
    for (int i = 0; i < pairs && first > from; i++) {
      double until = Math.min(first, to);
      if (select(i, from, until, clearance.unsweptReach(), clearance)) {
        first = Math.min(first, crossing.first(clearance, true, from, until));
      }
    }
    return first;
  }

  /**
   * The first moment of a range at which the shapes are not within a clearance, or {@link #NEVER}.
   * Unless it is {@code from}, they are then within a micrometre of the limit.
   */
  public double firstBeyond(Clearance clearance, double from, double to) {
    requireRange(from, to);
    // All parts must be beyond at once, so follow whichever pair is still within until it leaves.
    double fraction = from;
    while (fraction != NEVER && selectPairWithin(clearance, fraction)) {
      fraction = crossing.first(clearance, false, fraction, to);
    }
    return fraction;
  }

  /**
   * The moment of a range at which the signed distance is least, to 0.1 mm; on a plateau, its
   * beginning.
   *
   * @param toBeat only distances below this count; a low one saves work, and infinity lets all
   *     count
   * @return the moment, or {@link #NEVER} if no distance is below {@code toBeat}
   */
  public double closest(double from, double to, double toBeat) {
    requireRange(from, to);
    if (Double.isNaN(toBeat)) {
      throw new IllegalArgumentException("the distance to beat must be a number, not NaN");
    }
    double least = NEVER;
    double fraction = NEVER;
    int overlaps = 0;
    for (int i = 0; i < pairs; i++) {
      double wanted = Math.min(toBeat, least + ApproachMinimum.TIE);
      if (select(i, from, to, wanted)) {
        if (givesUpAfter(overlaps)) {
          break;
        }
        long undecided = pair.undecided();
        minimum.find(from, to, wanted);
        overlaps += minimum.distance() < 0 ? 1 : 0;
        boolean counts = minimum.distance() < toBeat || pair.undecided() > undecided;
        if (counts
            && ApproachMinimum.beats(minimum.distance(), minimum.fraction(), least, fraction)) {
          least = minimum.distance();
          fraction = minimum.fraction();
        }
      }
    }
    return fraction;
  }

  /**
   * How often a search of this instance, or a static query within one, gave up. Each errs on the
   * side of danger: {@link #firstWithin} gives the moment that it could not clear, {@link
   * #firstBeyond} passes over what it could not settle, and {@link #closest} gives the best that it
   * saw. So does {@link #separationAt}, where hundreds of pairs of two compounds' parts overlap.
   */
  public long undecided() {
    return pair.undecided();
  }

  /** The work done so far, for tests that must not depend on a clock. */
  long staticQueries() {
    return pair.staticQueries();
  }

  private boolean givesUpAfter(int overlaps) {
    // One shape against a compound, of whatever size, is always settled.
    boolean givesUp = overlaps >= Math.max(MOST_OVERLAPS, Math.max(coresA.length, coresB.length));
    if (givesUp) {
      pair.countUndecided();
    }
    return givesUp;
  }

  private boolean selectPairWithin(Clearance clearance, double fraction) {
    for (int i = 0; i < pairs; i++) {
      if (select(i, fraction, fraction, clearance.unsweptReach(), clearance)) {
        pair.beginSearch();
        if (pair.sample(clearance, fraction).isWithin()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Turns to a pair of parts, and says whether they may come within a distance over a range. */
  private boolean select(int index, double from, double to, double distance) {
    return select(index, from, to, distance, Clearance.CONTACT);
  }

  private boolean select(int index, double from, double to, double distance, Clearance swept) {
    if (pairs == 1) {
      pair.select(coresA[0], coresB[0], 0, firstKey);
      return true;
    }
    int partA = index / coresB.length;
    int partB = index % coresB.length;
    pair.select(coresA[partA], coresB[partB], index, firstKey + index);
    return distance == NEVER || pair.roughDistance(partA, partB, from, to, swept) <= distance;
  }

  private void requireRange(double from, double to) {
    if (!(0 <= from && from <= to && to <= 1)) {
      throw new IllegalArgumentException(
          Double.compare(from, to) == 0
              ? "a fraction must be from 0 to 1, not " + from
              : "fractions must be in order and from 0 to 1, not " + from + " and " + to);
    }
    if (pairs == 0) {
      throw new IllegalStateException("set the shapes and their motions first");
    }
  }
}
