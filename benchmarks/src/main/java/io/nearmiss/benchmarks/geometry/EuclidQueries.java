package io.nearmiss.benchmarks.geometry;

import io.nearmiss.benchmarks.geometry.Workload.Pair;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Capsule;
import io.nearmiss.geometry.Compound.Part;
import io.nearmiss.geometry.Cylinder;
import io.nearmiss.geometry.Hull;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.function.DoubleSupplier;
import us.ihmc.euclid.geometry.interfaces.Vertex3DSupplier;
import us.ihmc.euclid.shape.collision.EuclidShape3DCollisionResult;
import us.ihmc.euclid.shape.collision.EuclidShapeCollisionTools;
import us.ihmc.euclid.shape.collision.epa.ExpandingPolytopeAlgorithm;
import us.ihmc.euclid.shape.collision.interfaces.SupportingVertexHolder;
import us.ihmc.euclid.shape.convexPolytope.ConvexPolytope3D;
import us.ihmc.euclid.shape.primitives.Box3D;
import us.ihmc.euclid.shape.primitives.Capsule3D;
import us.ihmc.euclid.shape.primitives.Cylinder3D;
import us.ihmc.euclid.shape.primitives.Sphere3D;
import us.ihmc.euclid.shape.primitives.interfaces.Shape3DReadOnly;
import us.ihmc.euclid.transform.RigidBodyTransform;
import us.ihmc.euclid.tuple3D.Point3D;
import us.ihmc.euclid.tuple3D.Vector3D;
import us.ihmc.euclid.tuple4D.Quaternion;

/** IHMC Euclid: its closed forms where it has them, and otherwise its GJK and EPA. */
final class EuclidQueries {
  /** A shape, and what moves it to its pose. */
  private record Body(SupportingVertexHolder shape, Point3D position, Runnable pose) {}

  private final ExpandingPolytopeAlgorithm epa = new ExpandingPolytopeAlgorithm();
  private final EuclidShape3DCollisionResult result = new EuclidShape3DCollisionResult();
  private final Vector3D firstDirection = new Vector3D();

  DoubleSupplier query(Pair pair) {
    Body a = body(pair.a());
    Body b = body(pair.b());
    Runnable solve = solver(a, b);
    return () -> {
      a.pose.run();
      b.pose.run();
      solve.run();
      return result.getSignedDistance();
    };
  }

  private Runnable solver(Body a, Body b) {
    if (a.shape instanceof Sphere3D first && b.shape instanceof Sphere3D second) {
      return () ->
          EuclidShapeCollisionTools.evaluateSphere3DSphere3DCollision(first, second, result);
    }
    if (a.shape instanceof Capsule3D first && b.shape instanceof Capsule3D second) {
      return () ->
          EuclidShapeCollisionTools.evaluateCapsule3DCapsule3DCollision(first, second, result);
    }
    if (a.shape instanceof Shape3DReadOnly first && b.shape instanceof Shape3DReadOnly second) {
      return () -> epa.evaluateCollision(first, second, result);
    }
    return () -> {
      firstDirection.sub(b.position, a.position);
      epa.getGJKCollisionDetector().setInitialSupportDirection(firstDirection);
      epa.evaluateCollision(a.shape, b.shape, result);
    };
  }

  private static Body body(Part part) {
    Transform pose = part.placement();
    Point3D position = point(pose.position());
    Quaternion turn = new Quaternion(pose.qx(), pose.qy(), pose.qz(), pose.qw());
    Shape shape = part.shape();
    if (shape instanceof Sphere ours) {
      Sphere3D sphere = new Sphere3D(ours.radius());
      return new Body(sphere, position, () -> sphere.getPosition().set(position));
    }
    if (shape instanceof Box ours) {
      Box3D box = new Box3D(ours.sizeX(), ours.sizeY(), ours.sizeZ());
      return new Body(box, position, () -> box.getPose().set(turn, position));
    }
    if (shape instanceof Capsule ours) {
      Vector3 axis = ours.to().minus(ours.from());
      Capsule3D capsule = new Capsule3D(axis.length(), ours.radius());
      Point3D centre = point(pose.apply(ours.from().plus(axis.times(0.5))));
      Vector3D along = new Vector3D(point(axis));
      return new Body(
          capsule,
          centre,
          () -> {
            capsule.getPosition().set(centre);
            turn.transform(along, capsule.getAxis());
          });
    }
    if (shape instanceof Cylinder ours) {
      Cylinder3D cylinder = new Cylinder3D(ours.length(), ours.radius());
      Vector3D along = new Vector3D(0, 0, 1);
      return new Body(
          cylinder,
          position,
          () -> {
            cylinder.getPosition().set(position);
            turn.transform(along, cylinder.getAxis());
          });
    }
    if (shape instanceof Hull ours) {
      return hull(ours, turn, position);
    }
    throw new IllegalArgumentException("Euclid has no form for " + shape);
  }

  /** Euclid poses a polytope by moving every vertex; turning each direction costs it far less. */
  private static Body hull(Hull hull, Quaternion turn, Point3D position) {
    ConvexPolytope3D polytope =
        new ConvexPolytope3D(
            Vertex3DSupplier.asVertex3DSupplier(
                hull.points().stream().map(EuclidQueries::point).toList()));
    RigidBodyTransform pose = new RigidBodyTransform();
    Vector3D local = new Vector3D();
    SupportingVertexHolder posed =
        (direction, vertex) -> {
          pose.inverseTransform(direction, local);
          boolean found = polytope.getSupportingVertex(local, vertex);
          pose.transform(vertex);
          return found;
        };
    return new Body(posed, position, () -> pose.set(turn, position));
  }

  private static Point3D point(Vector3 point) {
    return new Point3D(point.x(), point.y(), point.z());
  }
}
