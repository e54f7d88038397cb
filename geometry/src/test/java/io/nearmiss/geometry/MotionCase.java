package io.nearmiss.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Two shapes and their motions, with an answer for any one moment that owes nothing to Approach.
 */
record MotionCase(
    Shape a, Transform aFrom, Transform aTo, Shape b, Transform bFrom, Transform bTo) {

  static MotionCase pastStill(Shape moving, Transform from, Transform to, Shape still) {
    return new MotionCase(still, Transform.IDENTITY, Transform.IDENTITY, moving, from, to);
  }

  /** Shapes about a metre across on paths that come near, with anything up to half a turn. */
  static MotionCase random(Random random, double offset) {
    double travel = random.nextBoolean() ? 1.5 : 0.1;
    boolean level = random.nextInt(3) == 0;
    Transform a = pose(random, offset, level);
    Transform b = pose(random, offset, level);
    return new MotionCase(
        shape(random),
        a,
        moved(random, a, travel, level),
        shape(random),
        b,
        moved(random, b, travel, level));
  }

  Approach into(Approach approach) {
    approach.set(a, aFrom, aTo, b, bFrom, bTo);
    return approach;
  }

  Approach approach() {
    return into(new Approach(new Workspace()));
  }

  /** The signed distances at both ends and at equal steps between. */
  double[] distances(int steps) {
    TransformedShape first = new TransformedShape(a);
    TransformedShape second = new TransformedShape(b);
    Separation out = new Separation();
    Workspace workspace = new Workspace();
    double[] distances = new double[steps + 1];
    for (int i = 0; i <= steps; i++) {
      first.setPose(Transform.interpolate(aFrom, aTo, (double) i / steps));
      second.setPose(Transform.interpolate(bFrom, bTo, (double) i / steps));
      distances[i] = Proximity.signedDistance(first, second, out, workspace);
    }
    return distances;
  }

  static Shape shape(Random random) {
    return random.nextInt(5) > 0
        ? convex(random)
        : Compound.of(
            IntStream.range(0, random.nextInt(1, 4))
                .mapToObj(i -> new Compound.Part(convex(random), pose(random, 0, false)))
                .toList());
  }

  static Compound spheresAt(double radius, double... xs) {
    Sphere sphere = new Sphere(radius);
    List<Compound.Part> parts =
        Arrays.stream(xs).mapToObj(x -> new Compound.Part(sphere, Transform.at(x, 0, 0))).toList();
    return Compound.of(parts);
  }

  private static Shape convex(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> new Sphere(size(random) / 2);
      case 1 -> new Capsule(size(random) / 4, point(random, 0.7), point(random, 0.7));
      case 2 -> new Box(size(random), size(random), size(random));
      case 3 -> new Cylinder(size(random) / 2, size(random));
      default -> Hull.of(random.doubles(3L * random.nextInt(4, 12), -0.7, 0.7).toArray());
    };
  }

  private static double size(Random random) {
    return random.nextDouble(0.02, 1.5);
  }

  private static Vector3 point(Random random, double limit) {
    return new Vector3(
        random.nextDouble(-limit, limit),
        random.nextDouble(-limit, limit),
        random.nextDouble(-limit, limit));
  }

  private static Transform pose(Random random, double offset, boolean level) {
    Vector3 at = point(random, 1);
    return Transform.at(offset + at.x(), at.y() - offset, level ? 0 : at.z())
        .compose(turn(random, Math.PI, level));
  }

  private static Transform moved(Random random, Transform from, double travel, boolean level) {
    Vector3 step = point(random, travel);
    double most = new double[] {0, 0.05, 0.5, Math.PI}[random.nextInt(4)];
    return from.compose(Transform.at(step.x(), step.y(), level ? 0 : step.z()))
        .compose(turn(random, most, level));
  }

  private static Transform turn(Random random, double most, boolean level) {
    Vector3 axis = level ? new Vector3(0, 0, 1) : point(random, 1);
    return about(axis, most * random.nextDouble(-1, 1));
  }

  static Transform about(Vector3 axis, double angle) {
    Vector3 v = axis.times(Math.sin(angle / 2) / axis.length());
    return new Transform(0, 0, 0, v.x(), v.y(), v.z(), Math.cos(angle / 2));
  }
}
