package io.nearmiss.app.oracle;

import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Capsule;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.CustomShape;
import io.nearmiss.geometry.Cylinder;
import io.nearmiss.geometry.Hull;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import java.util.Collections;
import java.util.Comparator;

/** Distances between shapes at rest, which is all that the oracle asks of the geometry library. */
final class Distances {
  private static final double SPECK = 1e-4;

  private final Workspace workspace = new Workspace();
  private final Separation separation = new Separation();

  double between(Shape a, Transform atA, Shape b, Transform atB) {
    return Proximity.signedDistance(
        new TransformedShape(a, atA), new TransformedShape(b, atB), separation, workspace);
  }

  /** Negative inside the shape. */
  double toPoint(Shape shape, Transform at, Vector3 point) {
    Transform there = Transform.at(point.x(), point.y(), point.z());
    return between(shape, at, new Sphere(SPECK), there) + SPECK;
  }

  /**
   * The signed distance from b to all points that are within both limits of some point of a, as it
   * travels.
   */
  double beyondLimits(
      Shape a,
      Transform atA,
      Shape b,
      Transform atB,
      double horizontal,
      double vertical,
      Vector3 travel) {
    double least = Double.POSITIVE_INFINITY;
    for (Compound.Part part : a.placedAt(atA).parts()) {
      Transform at = part.placement();
      Transform back = at.inverse();
      Shape widened =
          new CustomShape(
              (dx, dy, dz, out) -> {
                Vector3 direction = new Vector3(dx, dy, dz);
                Vector3 point =
                    at.rotate(farthest(part.shape(), back.rotate(direction)))
                        .plus(farthestOfCylinder(horizontal, vertical, direction))
                        .plus(direction.dot(travel) > 0 ? travel : Vector3.ZERO);
                out[0] = point.x();
                out[1] = point.y();
                out[2] = point.z();
              });
      least = Math.min(least, between(widened, Transform.at(at.x(), at.y(), at.z()), b, atB));
    }
    return least;
  }

  private static Vector3 farthest(Shape shape, Vector3 d) {
    if (shape instanceof Sphere sphere) {
      return d.times(sphere.radius() / d.length());
    }
    if (shape instanceof Capsule capsule) {
      Vector3 end = capsule.from().dot(d) > capsule.to().dot(d) ? capsule.from() : capsule.to();
      return end.plus(d.times(capsule.radius() / d.length()));
    }
    if (shape instanceof Box box) {
      return new Vector3(
          Math.copySign(box.sizeX() / 2, d.x()),
          Math.copySign(box.sizeY() / 2, d.y()),
          Math.copySign(box.sizeZ() / 2, d.z()));
    }
    if (shape instanceof Cylinder cylinder) {
      return farthestOfCylinder(cylinder.radius(), cylinder.length() / 2, d);
    }
    return Collections.max(((Hull) shape).points(), Comparator.comparingDouble(d::dot));
  }

  private static Vector3 farthestOfCylinder(double radius, double halfHeight, Vector3 d) {
    double across = Math.sqrt(d.x() * d.x() + d.y() * d.y());
    double scale = across == 0 ? 0 : radius / across;
    return new Vector3(d.x() * scale, d.y() * scale, Math.copySign(halfHeight, d.z()));
  }
}
