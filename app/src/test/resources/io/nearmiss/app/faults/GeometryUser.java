package example;

import io.nearmiss.geometry.*;
import java.util.Locale;

/** Someone's program, written for the geometry of 1.0.0. It prints what a ruler would measure. */
public class GeometryUser {
  public static void main(String[] arguments) {
    Workspace workspace = new Workspace();
    Separation separation = new Separation();
    TransformedShape robot =
        new TransformedShape(new Box(1, 1, 1).placedAt(Transform.at(0, 0, 0.5)));
    Shape person = new Capsule(0.25, new Vector3(0, 0, 0.25), new Vector3(0, 0, 1.5));
    Shape[] others = {
      person,
      new Sphere(0.5),
      new Cylinder(0.4, 1),
      Hull.of(-0.1, 0, 0.5, 1, 1, 0, 1, -1, 0, 1, 0, 2),
      new Box(3.4, 1, 1).placedAt(Transform.at(0, 0, 0.5))
    };
    for (Shape other : others) {
      TransformedShape placed = new TransformedShape(other);
      placed.setPose(Transform.at(2, 0, 0));
      print(Proximity.signedDistance(robot, placed, separation, workspace));
    }

    double[] square = {0, 0, 2, 0, 2, 2, 0, 2};
    double[] triangle = {1.5, 1, 4, 0, 4, 2};
    print(Vertices.XY.penetration(square, triangle, separation));

    Approach approach = new Approach(workspace);
    approach.set(
        robot.shape(),
        Transform.at(-5, 0, 0),
        Transform.at(5, 0, 0),
        person,
        Transform.at(0, 0, 0),
        Transform.at(0, 0, 0));
    print(approach.firstWithin(Clearance.of(1.25), 0, 1));
  }

  private static void print(double answer) {
    System.out.printf(Locale.ROOT, "%.4f%n", answer);
  }
}
