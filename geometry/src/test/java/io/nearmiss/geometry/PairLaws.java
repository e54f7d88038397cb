package io.nearmiss.geometry;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** What must hold for the answer to any pair. Each law throws an AssertionError if it does not. */
final class PairLaws {
  private static final Shape POINT = Hull.of(0, 0, 0);

  private final Workspace workspace;
  private final SplittableRandom random;
  private final PosedPair pair;
  private final Separation answer = new Separation();
  private final Separation other = new Separation();
  private final double distance;

  /** For lengths that are promised exactly, or for curved shapes to convergence. */
  private final double tolerance;

  /** The same, but with the 0.3% that the depth of curved shapes is allowed. */
  private final double depthTolerance;

  PairLaws(PosedPair pair, SplittableRandom random, Workspace workspace) {
    this.pair = pair;
    this.random = random;
    this.workspace = workspace;
    distance = Proximity.signedDistance(pair.first(), pair.second(), answer, workspace);
    tolerance = (pair.isCurved() ? 1e-6 : 1e-9) * pair.scale();
    depthTolerance = tolerance + (pair.isCurved() ? 0.003 * Math.max(0, -distance) : 0);
  }

  double distance() {
    return distance;
  }

  void all() {
    proof();
    symmetry();
    rigidMotion();
    scaling();
    closedFormAgainstSearch();
    depenetration();
    otherQueries();
    noShorterWayOut();
  }

  /**
   * Two points of the shapes bound a gap from above, and the gap along the normal bounds it from
   * below, so together they prove it. For a depth they prove that it is not too small.
   */
  void proof() {
    require(!answer.gaveUp, "the search finishes");
    close("the normal's length", answer.normal().length(), 1, 1e-9);
    // Points 1e-8 apart along nearly parallel edges are equally near to the last digit, so the
    // direction of a gap has half the digits of its length, and fewer if the gap is very short.
    double coreGap = distance + pair.a().radius() + pair.b().radius();
    double angle = coreGap > 0 ? Math.min(1e-5, 2e-8 + 1e-14 * pair.scale() / coreGap) : 0;
    double blur = angle * pair.scale();
    close("the gap along the normal", pair.gapAlong(answer.normal()), distance, tolerance + blur);
    double slack = 10 * tolerance + depthTolerance;
    close("point a's distance from a", outside(pair.first(), answer.pointA()), 0, slack);
    close("point b's distance from b", outside(pair.second(), answer.pointB()), 0, slack);
  }

  void symmetry() {
    double swapped = Proximity.signedDistance(pair.second(), pair.first(), other, workspace);
    sameDistance("swapping the shapes", swapped);
  }

  void rigidMotion() {
    Transform move = PosedPair.anyPose(random);
    sameDistance(
        "moving both shapes",
        measure(
            pair.a().shape(),
            move.compose(pair.poseA()),
            pair.b().shape(),
            move.compose(pair.poseB())));
  }

  void scaling() {
    double factor = Math.pow(10, random.nextDouble(-6, 6));
    double scaled =
        measure(
            pair.a().scaled().apply(factor), scale(pair.poseA(), factor),
            pair.b().scaled().apply(factor), scale(pair.poseB(), factor));
    sameDistance("scaling by " + factor, scaled / factor);
  }

  void closedFormAgainstSearch() {
    if (new ConvexSolver().solveClosed(pair.first().first, pair.second().first, other)) {
      sameDistance(
          "GJK and EPA",
          new GjkEpa().signedDistance(pair.first().first, pair.second().first, other));
    }
  }

  void depenetration() {
    double depth = Proximity.penetration(pair.first(), pair.second(), other, workspace);
    close("the penetration", depth, Math.max(0, -distance), 0);
    if (depth > 0) {
      double clear = 1e-3 * pair.scale();
      Transform moved = PosedPair.shift(other.normal().times(depth + clear), pair.poseB());
      double gap = measure(pair.a().shape(), pair.poseA(), pair.b().shape(), moved);
      require(gap >= clear - tolerance, "the shapes are clear after moving by the depth");
      close("the gap after moving by the depth", gap, clear, depthTolerance);
    }
  }

  void otherQueries() {
    double gap = Proximity.distance(pair.first(), pair.second(), other, workspace);
    close(
        "the unsigned distance", gap, Math.max(0, distance), distance < -tolerance ? 0 : tolerance);
    if (gap == 0) {
      require(other.pointA().equals(other.pointB()), "both points are one");
      close(
          "the common point's distance from a",
          outside(pair.first(), other.pointA()),
          0,
          10 * tolerance);
      close(
          "the common point's distance from b",
          outside(pair.second(), other.pointA()),
          0,
          10 * tolerance);
    }
    double margin = random.nextBoolean() ? 0 : Math.abs(distance) * random.nextDouble(0.49, 0.51);
    if (Math.abs(distance - 2 * margin) > tolerance) {
      boolean overlaps = Proximity.overlapsPadded(pair.first(), pair.second(), margin, workspace);
      require(overlaps == (distance <= 2 * margin), "the test with margin " + margin + " agrees");
    }
  }

  /** No direction is a shorter way out: tried on random ones, and some near the normal. */
  void noShorterWayOut() {
    if (distance >= 0 || (pair.a().mayBeFlat() && pair.b().mayBeFlat())) {
      return;
    }
    for (int i = 0; i < 12; i++) {
      Vector3 way = answer.normal().plus(Specimen.direction(random).times(Math.scalb(8.0, -2 * i)));
      require(
          pair.gapAlong(way.times(1 / way.length())) <= distance + depthTolerance,
          "no shorter way");
    }
  }

  /** A face of two polytopes' difference is square to two of their chords, so all are tried. */
  void depthByBruteForce() {
    List<Vector3> chords = chords(pair.a(), pair.poseA());
    chords.addAll(chords(pair.b(), pair.poseB()));
    double widest = Double.NEGATIVE_INFINITY;
    for (Vector3 first : chords) {
      for (Vector3 second : chords) {
        Vector3 normal = first.cross(second);
        if (normal.length() > 0) {
          widest = Math.max(widest, pair.gapAlong(normal.times(1 / normal.length())));
        }
      }
    }
    close("the depth by brute force", distance, widest, tolerance);
  }

  private static List<Vector3> chords(Specimen specimen, Transform pose) {
    List<Vector3> chords = new ArrayList<>();
    for (int i = 0; i < specimen.vertices().size(); i++) {
      for (int j = 0; j < i; j++) {
        chords.add(pose.rotate(specimen.vertices().get(i).minus(specimen.vertices().get(j))));
      }
    }
    return chords;
  }

  private void sameDistance(String change, double found) {
    // Flat shapes that all but share a plane are a rounding away from having a depth within it.
    boolean onTheBrink = pair.nudged() && pair.a().mayBeFlat() && pair.b().mayBeFlat();
    if (!onTheBrink || !(Math.max(found, distance) <= tolerance)) {
      close("the distance after " + change, found, distance, depthTolerance);
    }
  }

  private double measure(Shape a, Transform poseA, Shape b, Transform poseB) {
    return Proximity.signedDistance(
        new TransformedShape(a, poseA), new TransformedShape(b, poseB), other, workspace);
  }

  private double outside(TransformedShape shape, Vector3 point) {
    TransformedShape probe =
        new TransformedShape(POINT, Transform.at(point.x(), point.y(), point.z()));
    return Proximity.distance(shape, probe, new Separation(), workspace);
  }

  private static Transform scale(Transform pose, double factor) {
    return new Transform(
        factor * pose.x(),
        factor * pose.y(),
        factor * pose.z(),
        pose.qx(),
        pose.qy(),
        pose.qz(),
        pose.qw());
  }

  private void close(String what, double found, double wanted, double within) {
    if (!(Math.abs(found - wanted) <= within)) {
      fail(what + ": off by " + (found - wanted) + " from " + wanted);
    }
  }

  private void require(boolean holds, String what) {
    if (!holds) {
      fail(what + ": false");
    }
  }

  private void fail(String message) {
    throw new AssertionError(message + "\n" + answer + "\n" + pair);
  }
}
