package io.nearmiss.geometry;

import io.nearmiss.geometry.Core.Kind;

/** Sends a convex pair to its closed form, or else to the general search. */
final class ConvexSolver {
  private final BoxBox boxes = new BoxBox();
  private final GeneralPair general = new GeneralPair();
  private final Separation unwanted = new Separation();

  double signedDistance(PosedCore a, PosedCore b, Separation out) {
    if (a.core.kind.ordinal() <= b.core.kind.ordinal()) {
      return inOrder(a, b, out);
    }
    double distance = inOrder(b, a, out);
    out.mirror();
    return distance;
  }

  double distance(PosedCore a, PosedCore b, Separation out) {
    if (!isWithin(a, b, 0) && signedDistance(a, b, out) > 0) {
      return out.distance();
    }
    return general.commonPoint(a, b, out);
  }

  boolean isWithin(PosedCore a, PosedCore b, double limit) {
    return a.core.kind.ordinal() <= b.core.kind.ordinal()
        ? isWithinInOrder(a, b, limit)
        : isWithinInOrder(b, a, limit);
  }

  private boolean isWithinInOrder(PosedCore a, PosedCore b, double limit) {
    return hasClosedForm(a.core, b.core)
        ? inOrder(a, b, unwanted) <= limit
        : general.isWithin(a, b, limit);
  }

  /** Never wrongly true, and exact for a pair that is in order. */
static boolean hasClosedForm(Core a, Core b) {
    return (a.isRounded() && b.isRounded()) || (a.kind == Kind.BOX && (b.kind == Kind.BOX || b.isRounded()))
        || (a.kind == Kind.CYLINDER && b.kind == Kind.POINT);
  }

  private double inOrder(PosedCore a, PosedCore b, Separation out) {
    Kind first = a.core.kind;
    if (first == Kind.POINT) {
      return RoundedPairs.spheres(a, b, out);
    }
    if (first == Kind.SEGMENT) {
      return RoundedPairs.capsules(a, b, out);
    }
    if (!hasClosedForm(a.core, b.core)) {
      return general.signedDistance(a, b, out);
    }
    if (first == Kind.CYLINDER) {
      return CylinderSphere.signedDistance(a, b, out);
    }
    if (b.core.kind != Kind.BOX) {
      return BoxCapsule.signedDistance(a, b, out);
    }
    return StandingBoxes.solve(a, b, out) ? out.distance() : boxes.signedDistance(a, b, out);
  }
}
