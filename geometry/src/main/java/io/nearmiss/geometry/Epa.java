package io.nearmiss.geometry;

/**
 * The expanding polytope algorithm: finds the shortest way for the origin to leave a difference.
 *
 * <p>The polytope's nearest face bounds the depth from below. The depth reported is always the
 * upper bound, the difference's true extent along the normal, so it is never too small, even if the
 * search is cut short. The first polytope need not hold the origin.
 */
final class Epa {
  // Where a whole ring or dome of directions ties, a curved search settles for less as it goes on.
  private static final int EXACTING_STEPS = 128;
  private static final double PATIENT_SHARE = 1e-4;
  private static final int PATIENT_STEPS = 512;
  private static final double FINAL_SHARE = 2.5e-3;

  private static final int MOST_STEPS = 1 << 18;
  private static final int MOST_HOPS = 8;

  private final MinkowskiDifference difference;
  private final Polytope polytope;
  private final FaceQueue queue = new FaceQueue();

  double depth;
  double nx;
  double ny;
  double nz;
  boolean gaveUp;

  /** How much too large the depth may be, if a long search settled for less; otherwise 0. */
  double excess;

  /**
   * Whether a long search between polytopes may settle for less too. Hulls of thousands of points
   * can be as round as a ball, and a search over a motion asks for their depth again and again.
   */
  boolean hurried;

  /** The face whose normal is the answer, or -1 if no face lies on the boundary there. */
  private int finalFace;

  Epa(MinkowskiDifference difference) {
    this.difference = difference;
    this.polytope = new Polytope(difference);
  }

  /** Searches from four vertices that enclose some volume. */
  void search(int a, int b, int c, int d) {
    polytope.start(a, b, c, d);
    queue.clear();
    depth = Double.POSITIVE_INFINITY;
    finalFace = -1;
    gaveUp = false;
    excess = 0;
    double tolerance = difference.tolerance;
    int queued = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      for (; queued < polytope.faceCount(); queued++) {
        if (polytope.offset(queued) <= depth + tolerance) {
          queue.add(queued, polytope.offset(queued));
        }
      }
      int face = nearestFace();
      if (face < 0) {
        return;
      }
      double x = polytope.normal(face, 0);
      double y = polytope.normal(face, 1);
      double z = polytope.normal(face, 2);
      int apex = difference.support(x, y, z);
      double extent = difference.vertex(apex).dot(x, y, z);
      double lower = polytope.offset(face);
      if (extent - lower <= tolerance) {
        keep(extent, x, y, z);
        finalFace = face;
        return;
      }
      if (extent < depth) {
        keep(extent, x, y, z);
      }
      if (step > EXACTING_STEPS && depth - lower <= lower * allowedShare(step)) {
        excess = step > PATIENT_STEPS ? depth - lower : 0;
        return;
      }
      polytope.expand(face, apex);
    }
    gaveUp = true;
  }

  private double allowedShare(int step) {
    if (step > PATIENT_STEPS) {
      return hurried || difference.isCurved() ? FINAL_SHARE : 0;
    }
    return difference.isCurved() ? PATIENT_SHARE : 0;
  }

  /** Whether the search ended on a face that lies on the boundary. */
  boolean isSettled() {
    return finalFace >= 0;
  }

  /** Makes the normal square to a unit axis, if that is a shorter way out. */
  void trySquareTo(double ux, double uy, double uz) {
    double along = nx * ux + ny * uy + nz * uz;
    double x = nx - along * ux;
    double y = ny - along * uy;
    double z = nz - along * uz;
    double length = Scalars.length(x, y, z);
    if (length > 0.5) {
      double extent = difference.vertex(difference.support(x, y, z)).dot(x, y, z) / length;
      if (extent < depth) {
        keep(extent, x / length, y / length, z / length);
      }
    }
  }

  /** Locates the witness point, if the final face or a coplanar one is under it. */
  boolean locate(Witness witness) {
    int face = finalFace;
    for (int hop = 0; face >= 0 && hop < MOST_HOPS; hop++) {
      int beyond =
          witness.locateOver(
              polytope.corner(face, 0), polytope.corner(face, 1), polytope.corner(face, 2));
      if (beyond < 0) {
        double cosine =
            nx * polytope.normal(face, 0)
                + ny * polytope.normal(face, 1)
                + nz * polytope.normal(face, 2);
        return cosine > 1 - 1e-15;
      }
      face = polytope.neighbour(face, beyond);
    }
    return false;
  }

  private int nearestFace() {
    while (!queue.isEmpty()) {
      int face = queue.removeLeast();
      if (!polytope.isRemoved(face)) {
        return face;
      }
    }
    return -1;
  }

  private void keep(double extent, double x, double y, double z) {
    depth = extent;
    nx = x;
    ny = y;
    nz = z;
  }
}
