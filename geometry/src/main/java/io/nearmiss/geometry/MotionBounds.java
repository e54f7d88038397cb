package io.nearmiss.geometry;

/**
 * Proves that the gap between two convex parts stays above or below a level between two samples.
 *
 * <p>Below, h is an interval's length and t the share of it that has passed. A function whose
 * second derivative is at most K in size strays from its chord by at most K h² t (1 - t) / 2. No
 * bound grows with speed along the surfaces, so bodies that slide past each other cost nothing.
 */
final class MotionBounds {
  private final MotionPair pair;
  private final MotionPart a;
  private final MotionPart b;

  MotionBounds(MotionPair pair) {
    this.pair = pair;
    this.a = pair.a;
    this.b = pair.b;
  }

  /**
   * The gap is at least the gap along any one direction. Each sample's normal thus gives a line
   * under the gap, from that sample to the other. The lines are raised in steps of growing cost.
   */
  boolean staysAbove(MotionSample start, MotionSample end, double level) {
    double h = end.fraction - start.fraction;
    if (start.gap + end.gap - pair.speed() * h > 2 * level) {
      return true;
    }
    double first = start.provenGap();
    double last = end.provenGap();
    double forward = first + leastChange(start, h);
    double backward = last + leastChange(end, -h);
    if (lowest(first, forward, backward, last) > level) {
      return true;
    }
    if (!a.turns() && !b.turns()) {
      return false;
    }
    forward = Math.max(forward, alongFixedNormal(start, end));
    backward = Math.max(backward, alongFixedNormal(end, start));
    if (lowest(first, forward, backward, last) > level) {
      return true;
    }
    if (a.turns()) {
      double sag = sagSeenFrom(a, b, start, end);
      forward = Math.max(forward, alongCarriedNormal(start, start.a, end, end.a) - sag);
      backward = Math.max(backward, alongCarriedNormal(end, end.a, start, start.a) - sag);
    }
    if (b.turns()) {
      double sag = sagSeenFrom(b, a, start, end);
      forward = Math.max(forward, alongCarriedNormal(start, start.b, end, end.b) - sag);
      backward = Math.max(backward, alongCarriedNormal(end, end.b, start, start.b) - sag);
    }
    return lowest(first, forward, backward, last) > level;
  }

  /** The least, over the interval, of the higher of two lines given by their values at its ends. */
  private static double lowest(double first, double forward, double backward, double last) {
    double leadAtStart = first - backward;
    double leadAtEnd = forward - last;
    double atEnds = Math.min(leadAtStart > 0 ? first : backward, leadAtEnd > 0 ? forward : last);
    if ((leadAtStart > 0) == (leadAtEnd > 0)) {
      return atEnds;
    }
    return Math.min(atEnds, first + (forward - first) * leadAtStart / (leadAtStart - leadAtEnd));
  }

  /** Along a sample's normal: the travel over a signed step, less all that turning could close. */
  private double leastChange(MotionSample sample, double step) {
    double x = sample.direction.normalX();
    double y = sample.direction.normalY();
    double z = sample.direction.normalZ();
    return step * (x * pair.shiftX() + y * pair.shiftY() + z * pair.shiftZ())
        - Math.abs(step) * (a.turnSpeed + b.turnSpeed);
  }

  /** Suits corners, and turning about the normal: it is held still in the world. */
  private double alongFixedNormal(MotionSample from, MotionSample to) {
    double x = from.direction.normalX();
    double y = from.direction.normalY();
    double z = from.direction.normalZ();
    double h = to.fraction - from.fraction;
    double acceleration =
        a.acceleration() * a.motion.across(x, y, z) + b.acceleration() * b.motion.across(x, y, z);
    return to.gapAlong(x, y, z) - acceleration * h * h / 2;
  }

  /** Suits a face of a turning part, whose normal turns with it. */
  private static double alongCarriedNormal(
      MotionSample from, Frame before, MotionSample to, Frame after) {
    Separation normal = from.direction;
    double x = before.inX(normal.normalX(), normal.normalY(), normal.normalZ());
    double y = before.inY(normal.normalX(), normal.normalY(), normal.normalZ());
    double z = before.inZ(normal.normalX(), normal.normalY(), normal.normalZ());
    return to.gapAlong(after.outX(x, y, z), after.outY(x, y, z), after.outZ(x, y, z));
  }

  /**
   * K h² / 2 for the points of the other part, and of an upright or swept clearance, in the frame
   * of a turning one: the centrifugal and Coriolis terms of its pivot, and its turn relative to
   * ours.
   */
  private double sagSeenFrom(
      MotionPart own, MotionPart other, MotionSample start, MotionSample end) {
    Motion ours = own.motion;
    Motion theirs = other.motion;
    double lever = Math.max(start.centreDistance(), end.centreDistance()) + a.arm() + b.arm();
    if (start.clearance.isUpright() && ours.across(0, 0, 1) > 0) {
      lever += start.clearance.unsweptReach();
    }
    lever += start.clearance.travelLength;
    double pivot =
        own.angle
            * (own.angle * lever + 2 * ours.across(pair.shiftX(), pair.shiftY(), pair.shiftZ()));
    double x = other.angle * theirs.axisX;
    double y = other.angle * theirs.axisY;
    double z = other.angle * theirs.axisZ;
    double relativeTurn =
        Scalars.square(
                x - own.angle * ours.axisX, y - own.angle * ours.axisY, z - own.angle * ours.axisZ)
            + own.angle * ours.across(x, y, z);
    double h = end.fraction - start.fraction;
    return (pivot + relativeTurn * (other.arm() + other.core.reach)) * h * h / 2;
  }

  /**
   * Without turning the gap is convex in time, so it stays under its chord. Stopping both turns at
   * any moment moves the ends by no more than the turning in between, which bounds the excess.
   */
  boolean staysBelow(MotionSample start, MotionSample end, double level) {
    double h = end.fraction - start.fraction;
    return start.gap + end.gap + pair.speed() * h < 2 * level
        || highest(start.gap, end.gap, 2 * h * (a.turnSpeed + b.turnSpeed)) < level
        || byClosestPoints(start, end) < level;
  }

  /**
   * Each core holds the segment between its closest points at the two samples. The gap is at most
   * that between two points which run along those segments.
   */
  private double byClosestPoints(MotionSample start, MotionSample end) {
    double h = end.fraction - start.fraction;
    double bulge = (a.acceleration() + b.acceleration()) * h * h / 2;
    if (a.turns()) {
      bulge += a.angle * h * wander(start, start.a, end, end.a, true);
    }
    if (b.turns()) {
      bulge += b.angle * h * wander(start, start.b, end, end.b, false);
    }
    return highest(start.pointsGap(), end.pointsGap(), bulge);
  }

  /** How far a core's closest point moves within the core from one sample to the other. */
  private static double wander(
      MotionSample start, PosedCore before, MotionSample end, PosedCore after, boolean isA) {
    Separation p = start.separation;
    Separation q = end.separation;
    double radius = before.core.radius;
    double fromP = isA ? -radius : p.distance() + radius;
    double fromQ = isA ? -radius : q.distance() + radius;
    double px = p.pointAX() - before.x + fromP * p.normalX();
    double py = p.pointAY() - before.y + fromP * p.normalY();
    double pz = p.pointAZ() - before.z + fromP * p.normalZ();
    double qx = q.pointAX() - after.x + fromQ * q.normalX();
    double qy = q.pointAY() - after.y + fromQ * q.normalY();
    double qz = q.pointAZ() - after.z + fromQ * q.normalZ();
    return Scalars.length(
        after.inX(qx, qy, qz) - before.inX(px, py, pz),
        after.inY(qx, qy, qz) - before.inY(px, py, pz),
        after.inZ(qx, qy, qz) - before.inZ(px, py, pz));
  }

  /** The greatest value of a chord plus {@code bulge * t * (1 - t)}. */
  private static double highest(double first, double last, double bulge) {
    double rise = Math.abs(last - first);
    return rise >= bulge
        ? Math.max(first, last)
        : (first + last) / 2 + bulge / 4 + rise * rise / (4 * bulge);
  }
}
