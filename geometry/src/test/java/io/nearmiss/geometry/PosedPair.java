package io.nearmiss.geometry;

import java.util.SplittableRandom;

/**
 * Two specimens in poses chosen to be hard: more often than not they are aligned, almost aligned,
 * concentric, on one axis or just touching.
 *
 * @param nudged whether a tiny tilt or shift was added
 */
record PosedPair(Specimen a, Transform poseA, Specimen b, Transform poseB, boolean nudged) {
  static PosedPair random(Specimen a, Specimen b, SplittableRandom random, Workspace workspace) {
    Transform turn =
        switch (random.nextInt(6)) {
          case 0 -> Transform.IDENTITY;
          case 1, 2 -> quarterTurns(random);
          case 3 ->
              Transform.at(0, 0, 0, random.nextBoolean() ? Math.PI / 4 : random.nextDouble(7));
          default -> anyTurn(random);
        };
    boolean nudged = random.nextInt(4) == 0;
    if (nudged) {
      Vector3 axis = random.nextBoolean() ? new Vector3(0, 0, 1) : Specimen.direction(random);
      turn = turn.compose(about(axis, tiny(random)));
    }
    Transform poseA =
        switch (random.nextInt(3)) {
          case 0 -> Transform.IDENTITY;
          case 1 ->
              Transform.at(
                  random.nextDouble(-9, 9), random.nextDouble(-9, 9), 0, random.nextDouble(7));
          default -> anyPose(random);
        };
    PosedPair pair = new PosedPair(a, poseA, b, poseA.compose(shift(offset(random), turn)), nudged);
    return random.nextInt(3) == 0 ? pair.touching(random, workspace) : pair;
  }

  static Transform anyPose(SplittableRandom random) {
    return shift(Specimen.direction(random).times(random.nextDouble(9)), anyTurn(random));
  }

  static Transform shift(Vector3 by, Transform pose) {
    return new Transform(
        pose.x() + by.x(),
        pose.y() + by.y(),
        pose.z() + by.z(),
        pose.qx(),
        pose.qy(),
        pose.qz(),
        pose.qw());
  }

  TransformedShape first() {
    return new TransformedShape(a.shape(), poseA);
  }

  TransformedShape second() {
    return new TransformedShape(b.shape(), poseB);
  }

  /** The gap between the shapes' shadows on a unit direction from the first to the second. */
  double gapAlong(Vector3 direction) {
    return poseB.position().minus(poseA.position()).dot(direction)
        - a.extent().applyAsDouble(poseA.inverse().rotate(direction))
        - b.extent().applyAsDouble(poseB.inverse().rotate(direction.times(-1)));
  }

  double scale() {
    return 1 + a.shape().reach() + b.shape().reach();
  }

  boolean isCurved() {
    return a.isCurved() || b.isCurved();
  }

  private PosedPair touching(SplittableRandom random, Workspace workspace) {
    Separation now = new Separation();
    Proximity.signedDistance(first(), second(), now, workspace);
    double gap = random.nextInt(-1, 2) * tiny(random);
    return new PosedPair(
        a, poseA, b, shift(now.normal().times(gap - now.distance()), poseB), nudged || gap != 0);
  }

  private static Vector3 offset(SplittableRandom random) {
    return switch (random.nextInt(8)) {
      case 0 -> Vector3.ZERO;
      case 1 -> quarterTurns(random).rotate(new Vector3(onGrid(random), 0, 0));
      case 2 -> new Vector3(onGrid(random), onGrid(random), 0);
      case 3 -> new Vector3(onGrid(random), onGrid(random), onGrid(random));
      case 4 -> new Vector3(random.nextDouble(-2, 2), random.nextDouble(-2, 2), 0);
      default -> Specimen.direction(random).times(random.nextDouble(3));
    };
  }

  private static double onGrid(SplittableRandom random) {
    return 0.25 * random.nextInt(-6, 7);
  }

  private static double tiny(SplittableRandom random) {
    return Math.pow(10, random.nextDouble(-16, -2));
  }

  private static Transform quarterTurns(SplittableRandom random) {
    return about(new Vector3(1, 0, 0), random.nextInt(4) * Math.PI / 2)
        .compose(about(new Vector3(0, 1, 0), random.nextInt(4) * Math.PI / 2))
        .compose(about(new Vector3(0, 0, 1), random.nextInt(4) * Math.PI / 2));
  }

  private static Transform anyTurn(SplittableRandom random) {
    return new Transform(
        0,
        0,
        0,
        random.nextGaussian(),
        random.nextGaussian(),
        random.nextGaussian(),
        random.nextGaussian());
  }

  private static Transform about(Vector3 axis, double angle) {
    Vector3 part = axis.times(Math.sin(angle / 2));
    return new Transform(0, 0, 0, part.x(), part.y(), part.z(), Math.cos(angle / 2));
  }
}
