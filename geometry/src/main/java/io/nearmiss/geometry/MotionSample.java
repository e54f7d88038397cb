package io.nearmiss.geometry;

import org.jspecify.annotations.Nullable;

/** Two convex parts at one moment of their motions, and how they stand to a clearance. */
final class MotionSample {
  final PosedCore a = new PosedCore(Core.NOTHING);
  final PosedCore b = new PosedCore(Core.NOTHING);
  final Separation separation = new Separation();
  double fraction;

  /** Names the motions and the parts that a sample at either end was taken of. */
  long key = -1;

  Clearance clearance = Clearance.CONTACT;

  /** Metres by which the parts are outside the clearance; negative inside it. */
  double gap;

  /** Holds the normal along which {@link #gap} is measured. */
  Separation direction = separation;

  // The last measure against a clearance that is not plain.
  private final Separation shaped = new Separation();
  private @Nullable Clearance shapedOf;
  private double shapedPointsGap;

  /** The room between the parts along the normal of {@link #separation}; NaN until needed. */
  private double room;

  void take(MotionPart partA, MotionPart partB, double fraction, Workspace workspace) {
    this.fraction = fraction;
    partA.place(a, fraction);
    partB.place(b, fraction);
    workspace.signedDistance(a, b, separation);
    shapedOf = null;
    room = Double.NaN;
  }

  void measure(Clearance clearance, Workspace workspace) {
    this.clearance = clearance;
    if (clearance.isPlain()) {
      direction = separation;
      gap = separation.distance() - clearance.horizontal();
      return;
    }
    if (shapedOf == null || !shapedOf.equals(clearance)) {
      shapedPointsGap = workspace.clearanceGap(a, b, separation, clearance, shaped);
      shapedOf = clearance;
    }
    direction = shaped;
    gap = shaped.distance();
  }

  /** Written so that NaN is within. */
  boolean isWithin() {
    return !(gap > 0);
  }

  /** The gap that this sample's own normal proves, however well the solver converged. */
  double provenGap() {
    if (!clearance.isPlain()) {
      return gapAlong(shaped.normalX(), shaped.normalY(), shaped.normalZ());
    }
    if (Double.isNaN(room)) {
      room = roomAlong(separation.normalX(), separation.normalY(), separation.normalZ());
    }
    return room - clearance.horizontal();
  }

  /** The gap if each core were only its closest or deepest point. The true gap is no greater. */
  double pointsGap() {
    double radii = a.core.radius + b.core.radius;
    return clearance.isPlain()
        ? Math.abs(separation.distance() + radii) - radii - clearance.horizontal()
        : shapedPointsGap;
  }

  /** The gap along one unit direction. The true gap is the greatest of these. */
  double gapAlong(double x, double y, double z) {
    return roomAlong(x, y, z) - clearance.extent(x, y, z);
  }

  private double roomAlong(double x, double y, double z) {
    double centres = x * (b.x - a.x) + y * (b.y - a.y) + z * (b.z - a.z);
    return centres - a.extentFromCentre(x, y, z) - b.extentFromCentre(-x, -y, -z);
  }

  double centreDistance() {
    return Scalars.length(b.x - a.x, b.y - a.y, b.z - a.z);
  }

  /** A fraction part of the way between two samples; halfway if that is not strictly between. */
  static double between(MotionSample start, MotionSample end, double share) {
    double fraction = start.fraction + share * (end.fraction - start.fraction);
    return fraction > start.fraction && fraction < end.fraction
        ? fraction
        : (start.fraction + end.fraction) / 2;
  }
}
