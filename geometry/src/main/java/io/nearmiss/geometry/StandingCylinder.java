package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.clamp;
import static io.nearmiss.geometry.Scalars.side;

import io.nearmiss.geometry.Core.Kind;

/** An upright cylinder beside an upright box or cylinder is a disc beside a rectangle or a disc. */
final class StandingCylinder {
  private StandingCylinder() {}

  /** Fills {@code out} and returns true, unless a part is tilted or the answer is not level. */
  static boolean solve(PosedCore a, PosedCore cylinder, Separation out) {
    if (!a.isUpright() || !cylinder.isUpright()) {
      return false;
    }
    boolean box = a.core.kind == Kind.BOX;
    double halfX = box ? a.core.halfX : 0;
    double halfY = box ? a.core.halfY : 0;
    double radius = box ? 0 : a.core.halfX;
    double x = a.xx * (cylinder.x - a.x) + a.yx * (cylinder.y - a.y);
    double y = a.xy * (cylinder.x - a.x) + a.yy * (cylinder.y - a.y);

    double nx = x - clamp(x, halfX);
    double ny = y - clamp(y, halfY);
    double toAxis = Math.sqrt(nx * nx + ny * ny);
    if (toAxis >= Limits.SMALLEST) {
      nx /= toAxis;
      ny /= toAxis;
    } else {
      boolean alongX = Math.abs(x) - halfX >= Math.abs(y) - halfY;
      toAxis = alongX ? Math.abs(x) - halfX : Math.abs(y) - halfY;
      nx = alongX ? side(x) : 0;
      ny = alongX ? 0 : side(y);
    }
    double gap = toAxis - radius - cylinder.core.halfX;
    if (!a.isLevelWith(cylinder, gap)) {
      return false;
    }
    double z = (a.sharedHeight(cylinder) - a.z) * a.zz;
    out.setIn(a, gap, x + (radius - toAxis) * nx, y + (radius - toAxis) * ny, z, nx, ny, 0);
    return true;
  }
}
