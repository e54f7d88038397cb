package io.nearmiss.geometry;

import io.nearmiss.geometry.Core.Kind;

/** Sends a convex pair to its closed form, or else to the general search. */
final class ConvexSolver {
  private final BoxBox boxes = new BoxBox();
  private final BoxCylinder boxAndCylinder = new BoxCylinder();
  final GjkEpa general = new GjkEpa();
  private final Separation unwanted = new Separation();

  double signedDistance(PosedCore a, PosedCore b, Separation out) {
    if (a.core.isRounded() && b.core.isRounded()) {
      return RoundedPairs.signedDistance(a, b, out);
    }
    if (solveClosed(a, b, out)) {
      return out.distance();
    }
    // One order for each pair of kinds makes the two orders' answers exact mirrors.
    if (a.core.kind.compareTo(b.core.kind) <= 0) {
      return general.signedDistance(a, b, out);
    }
    double distance = general.signedDistance(b, a, out);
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
    return solveClosed(a, b, unwanted)
        ? unwanted.distance() <= limit
        : general.isWithin(a, b, limit);
  }

  /** Fills {@code out} and returns true if the pair has a closed form. */
  boolean solveClosed(PosedCore a, PosedCore b, Separation out) {
    if (a.core.kind.compareTo(b.core.kind) <= 0) {
      return solveInOrder(a, b, out);
    }
    boolean solved = solveInOrder(b, a, out);
    if (solved) {
      out.mirror();
    }
    return solved;
  }

  private boolean solveInOrder(PosedCore a, PosedCore b, Separation out) {
    Kind first = a.core.kind;
    Kind second = b.core.kind;
    if (a.core.isRounded()) {
      RoundedPairs.signedDistance(a, b, out);
    } else if (second == Kind.CYLINDER) {
      return StandingCylinder.solve(a, b, out)
          || (first == Kind.BOX && boxAndCylinder.solve(a, b, out));
    } else if (second == Kind.BOX) {
      if (!StandingBoxes.solve(a, b, out)) {
        boxes.signedDistance(a, b, out);
      }
    } else if (first == Kind.BOX && b.core.isRounded()) {
      BoxCapsule.signedDistance(a, b, out);
    } else if (first == Kind.CYLINDER
        && (second == Kind.POINT || (second == Kind.SEGMENT && a.isUpright() && b.isUpright()))) {
      CylinderSphere.signedDistance(a, b, out);
    } else {
      return false;
    }
    return true;
  }
}
