package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.NO_DIRECTION;
import static io.nearmiss.geometry.Scalars.clamp;
import static io.nearmiss.geometry.Scalars.side;

/** Two boxes that stand upright side by side, as on a floor, are two rectangles. */
final class StandingBoxes {
  private StandingBoxes() {}

  /** Fills {@code out} and returns true, unless a box is tilted or the answer is not level. */
  static boolean solve(PosedCore a, PosedCore b, Separation out) {
    if (!a.isUpright() || !b.isUpright()) {
      return false;
    }
    Core sizeA = a.core;
    Core sizeB = b.core;
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double cos = Math.abs(a.xx * b.xx + a.yx * b.yx);
    double sin = Math.abs(a.xx * b.yx - a.yx * b.xx);
    double frontA =
        Math.abs(a.xx * dx + a.yx * dy) - sizeA.halfX - cos * sizeB.halfX - sin * sizeB.halfY;
    double flankA =
        Math.abs(a.xy * dx + a.yy * dy) - sizeA.halfY - sin * sizeB.halfX - cos * sizeB.halfY;
    double frontB =
        Math.abs(b.xx * dx + b.yx * dy) - sizeB.halfX - cos * sizeA.halfX - sin * sizeA.halfY;
    double flankB =
        Math.abs(b.xy * dx + b.yy * dy) - sizeB.halfY - sin * sizeA.halfX - cos * sizeA.halfY;
    double gapA = Math.max(frontA, flankA);
    double gapB = Math.max(frontB, flankB);
    if (!a.isLevelWith(b, Math.max(gapA, gapB))) {
      return false;
    }
    if (gapA >= gapB) {
      fromFace(a, frontA >= flankA, gapA, b, out);
    } else {
      fromFace(b, frontB >= flankB, gapB, a, out);
      out.mirror();
    }
    return true;
  }

  /**
   * The closest points lie on the face with the widest gap, and on the other box's edge that is
   * turned to it. Here u runs out of the face, and v along it.
   */
  private static void fromFace(
      PosedCore a, boolean front, double gap, PosedCore b, Separation out) {
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double ux = front ? a.xx : a.xy;
    double uy = front ? a.yx : a.yy;
    double side = side(ux * dx + uy * dy);
    ux *= side;
    uy *= side;
    double faceU = front ? a.core.halfX : a.core.halfY;
    double faceHalf = front ? a.core.halfY : a.core.halfX;

    // The other box's axes, both pointing back at the face, lead to its nearest corner.
    double firstU = ux * b.xx + uy * b.yx;
    double firstV = -side(firstU) * (ux * b.yx - uy * b.xx);
    double secondU = ux * b.xy + uy * b.yy;
    double secondV = -side(secondU) * (ux * b.yy - uy * b.xy);
    double apartU = gap;
    double cornerV = ux * dy - uy * dx + firstV * b.core.halfX + secondV * b.core.halfY;
    double faceV = clamp(cornerV, faceHalf);
    double apartV = cornerV - faceV;
    if (apartV != 0) {
      // If that edge is parallel to the face, its other points may be nearer than the corner.
      boolean first = Math.abs(firstU) < Math.abs(secondU);
      double edgeU = Math.abs(first ? firstU : secondU);
      double edgeV = first ? -firstV : -secondV;
      double half = first ? b.core.halfX : b.core.halfY;
      double slide = half + clamp(-(Math.max(gap, 0) * edgeU + apartV * edgeV) - half, half);
      apartU += slide * edgeU;
      apartV += slide * edgeV;
    }

    double nx = ux;
    double ny = uy;
    double distance = gap;
    if (apartV != 0 && gap > NO_DIRECTION * (a.reach + b.reach)) {
      distance = Math.sqrt(apartU * apartU + apartV * apartV);
      nx = (apartU * ux - apartV * uy) / distance;
      ny = (apartU * uy + apartV * ux) / distance;
    }

    out.set(
        distance,
        a.x + (faceU * ux - faceV * uy),
        a.y + (faceU * uy + faceV * ux),
        a.sharedHeight(b),
        nx,
        ny,
        0);
  }
}
