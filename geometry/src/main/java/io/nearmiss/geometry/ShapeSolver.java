package io.nearmiss.geometry;

/** Answers for whole shapes from the answers for their convex parts. */
final class ShapeSolver {
  final ConvexSolver convex = new ConvexSolver();
  final ClearanceGap clearanceGap = new ClearanceGap(convex);
  final LinearCast cast = new LinearCast(convex, clearanceGap);
  final VertexArray arrayA = new VertexArray();
  final VertexArray arrayB = new VertexArray();
  private final Separation candidate = new Separation();

  double signedDistance(TransformedShape a, TransformedShape b, Separation out) {
    return a.partCount == 1 && b.partCount == 1
        ? convex.signedDistance(a.first, b.first, out)
        : leastOfParts(a, b, true, out);
  }

  double distance(TransformedShape a, TransformedShape b, Separation out) {
    return leastOfParts(a, b, false, out);
  }

  boolean isWithin(TransformedShape a, TransformedShape b, double limit) {
    for (int i = 0; i < a.partCount; i++) {
      for (int j = 0; j < b.partCount; j++) {
        if (lowerBound(a.parts[i], b.parts[j]) <= limit
            && convex.isWithin(a.parts[i], b.parts[j], limit)) {
          return true;
        }
      }
    }
    return false;
  }

  private double leastOfParts(
      TransformedShape a, TransformedShape b, boolean signed, Separation out) {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < a.partCount; i++) {
      for (int j = 0; j < b.partCount; j++) {
        if (lowerBound(a.parts[i], b.parts[j]) < least && (signed || least > 0)) {
          double distance =
              signed
                  ? convex.signedDistance(a.parts[i], b.parts[j], candidate)
                  : convex.distance(a.parts[i], b.parts[j], candidate);
          if (distance < least) {
            least = distance;
            out.copy(candidate);
          }
        }
      }
    }
    return least;
  }

  /** The signed distance between enclosing spheres, which are grown to cover rounding. */
  private static double lowerBound(PosedCore a, PosedCore b) {
    return Scalars.length(b.x - a.x, b.y - a.y, b.z - a.z)
        - (1 + 1e-9) * (a.reach + a.core.radius + b.reach + b.core.radius);
  }
}
