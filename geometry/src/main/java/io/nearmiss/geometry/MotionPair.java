package io.nearmiss.geometry;

import java.util.Arrays;

/** One convex part of each of two moving bodies: samples them, and keeps a search to its budget. */
final class MotionPair {
  /** Enough for half a turn of a body ten metres long, even by the weakest bound. */
  static final int SAMPLE_BUDGET = 1 << 18;

  /** Over less travel than this, in metres, an interval is not worth dividing. */
  private static final double INSTANT = 1e-8;

  /** Covers rounding in a bound on the distance, at coordinates of up to 1e9. */
  private static final double ROUNDING = 1e-6;

  /** How many pairs of parts keep their samples at both ends from one question to the next. */
  private static final int REMEMBERED_PAIRS = 32;

  final MotionPart a = new MotionPart();
  final MotionPart b = new MotionPart();
  final PartSpheres spheresA = new PartSpheres(a.motion);
  final PartSpheres spheresB = new PartSpheres(b.motion);

  private final Workspace workspace;

  private final int budget;
  private final MotionSample[] ends = filled(new MotionSample[2 * REMEMBERED_PAIRS]);
  private MotionSample[] stack = filled(new MotionSample[32]);

  private long key = -1;
  private int slot;
  private int top;
  private int samplesTaken;
  private boolean gaveUp;
  private long undecided;
  private long staticQueries;

  /** NaN until a question needs more than the ends. */
  private double speed;

  MotionPair(Workspace workspace, int budget) {
    this.workspace = workspace;

    this.budget = budget;
  }

  /**
   * Turns to two parts.
   *
   * @param index the pair's place among the pairs of the two shapes
   * @param key differs for every pair of parts and motions that this instance has seen
   */
  void select(Core coreA, Core coreB, int index, long key) {
    if (key != this.key) {
      this.key = key;
      slot = 2 * (index % REMEMBERED_PAIRS);
      a.core = coreA;
      b.core = coreB;
      speed = Double.NaN;
    }
  }

  /** Frees all samples, and renews the budget. */
  void beginSearch() {
    top = 0;
    samplesTaken = 0;
    gaveUp = false;
  }

  /** A sample that lasts until the next search, or a {@link #release} of an earlier mark. */
  MotionSample sample(Clearance clearance, double fraction) {
    boolean atEnd = fraction == 0 || fraction == 1;
    MotionSample sample = atEnd ? ends[slot + (int) fraction] : push();
    if (!atEnd || sample.key != key) {
      sample.take(a, b, fraction, workspace);
      sample.key = key;
      staticQueries++;
    }
    sample.measure(clearance, workspace);
    samplesTaken++;
    if (sample.direction.gaveUp) {
      undecided++;
    }
    return sample;
  }

  int mark() {
    return top;
  }

  void release(int mark) {
    top = mark;
  }

  int samplesTaken() {
    return samplesTaken;
  }

  /** Asked when a search wants to go on: whether it has run out of samples, which is counted. */
  boolean givesUp() {
    if (!gaveUp && samplesTaken >= budget) {
      gaveUp = true;
      undecided++;
    }
    return gaveUp;
  }

  void countUndecided() {
    undecided++;
  }

  long undecided() {
    return undecided;
  }

  long staticQueries() {
    return staticQueries;
  }

  /** The most that the distance can change, in metres per whole motion. Finds both parts' turns. */
  double speed() {
    if (Double.isNaN(speed)) {
      a.findTurn();
      b.findTurn();
      speed = Scalars.length(shiftX(), shiftY(), shiftZ()) + a.turnSpeed + b.turnSpeed;
    }
    return speed;
  }

  // The travel of b's origin relative to a's.

  double shiftX() {
    return b.motion.shiftX - a.motion.shiftX;
  }

  double shiftY() {
    return b.motion.shiftY - a.motion.shiftY;
  }

  double shiftZ() {
    return b.motion.shiftZ - a.motion.shiftZ;
  }

  boolean isInstant(MotionSample start, MotionSample end) {
    double middle = (start.fraction + end.fraction) / 2;
    return speed() * (end.fraction - start.fraction) <= INSTANT
        || middle <= start.fraction
        || middle >= end.fraction;
  }

  /** How fast the distance grows at a sample, in metres per whole motion. */
  double slope(MotionSample sample) {
    return -closingSpeed(sample.fraction, sample.separation);
  }

  double closingSpeed(double fraction, Separation at) {
    return a.motion.speedAlong(at, fraction, at.pointAX(), at.pointAY(), at.pointAZ())
        - b.motion.speedAlong(at, fraction, at.pointBX(), at.pointBY(), at.pointBZ());
  }

  /**
   * Less than the parts' distance over a range of fractions, and over a clearance's sweep, from
   * their bounding spheres.
   */
  double roughDistance(int partA, int partB, double from, double to, Clearance swept) {
    double[] centresA = spheresA.centresAt(from);
    double[] centresB = spheresB.centresAt(from);
    double x = centresB[3 * partB] - centresA[3 * partA] + swept.travel.x() / 2;
    double y = centresB[3 * partB + 1] - centresA[3 * partA + 1] + swept.travel.y() / 2;
    double z = centresB[3 * partB + 2] - centresA[3 * partA + 2] + swept.travel.z() / 2;
    double size =
        a.core.reach
            + a.core.radius
            + b.core.reach
            + b.core.radius
            + ROUNDING
            + swept.travelLength / 2;
    if (from < to) {
      double towards = -(x * shiftX() + y * shiftY() + z * shiftZ());
      double nearest =
          towards <= 0
              ? 0
              : Math.min(to - from, towards / Scalars.square(shiftX(), shiftY(), shiftZ()));
      x += nearest * shiftX();
      y += nearest * shiftY();
      z += nearest * shiftZ();
      size += (to - from) * (spheresA.swingSpeed(partA) + spheresB.swingSpeed(partB));
    }
    return Scalars.length(x, y, z) - size;
  }

  private MotionSample push() {
    if (top == stack.length) {
      stack = filled(Arrays.copyOf(stack, 2 * top));
    }
    return stack[top++];
  }

  private static MotionSample[] filled(MotionSample[] samples) {
    Arrays.setAll(samples, i -> samples[i] == null ? new MotionSample() : samples[i]);
    return samples;
  }
}
