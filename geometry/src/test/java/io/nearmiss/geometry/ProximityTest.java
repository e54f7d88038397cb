package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Answers that can be checked by hand. */
class ProximityTest {
  private static final Shape CUBE = new Box(2, 2, 2);
  private static final Shape CUBE_HULL =
      Hull.of(-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1);
  private static final Shape POINT = Hull.of(0, 0, 0);
  private static final Shape SEGMENT = Hull.of(-1, 0, 0, 1, 0, 0);
  private static final Shape SQUARE = Hull.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
  private static final Shape ROD = new Capsule(0.25, new Vector3(-3, 0, 0), new Vector3(3, 0, 0));
  private static final Shape POST = new Capsule(0.5, new Vector3(0, 0, -2), new Vector3(0, 0, 2));
  private static final Shape DRUM = new Cylinder(1, 6);

  private final Separation out = new Separation();

  record Example(String name, Shape a, Shape b, Transform poseB, double distance) {
    Example(String name, Shape a, Shape b, double x, double y, double z, double distance) {
      this(name, a, b, Transform.at(x, y, z), distance);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Example> examples() {
    Transform turned = Transform.at(3, 0, 0, Math.PI / 4);
    return Stream.of(
        new Example("spheres apart", new Sphere(1), new Sphere(2), 3, 4, 0, 2),
        new Example("concentric spheres", new Sphere(1), new Sphere(2), 0, 0, 0, -3),
        new Example("sphere on a capsule's axis", POST, new Sphere(1), 0, 0, 1, -1.5),
        new Example("crossing capsules", ROD, POST, 1, 0, 1, -0.75),
        new Example("parallel capsules", POST, POST, 3, 0, 1, 2),
        new Example("coaxial capsules", POST, POST, 0, 0, 1, -1),
        new Example("sphere at a corner", CUBE, new Sphere(1), 3, 3, 2, 2),
        new Example("sphere inside a box", CUBE, new Sphere(0.1), 0, 0.5, 0, -0.6),
        new Example("capsule through a box", CUBE, ROD, 0, 0.25, 0, -1),
        new Example("boxes corner to corner", CUBE, CUBE, 3, 4, 4, 3),
        new Example("box turned to a face", CUBE, CUBE, turned, 2 - Math.sqrt(2)),
        new Example("planks crossed", new Box(9, 1, 1), new Box(1, 9, 1), 1, 1, 1.5, 0.5),
        new Example("planks crossed and sunk", new Box(9, 1, 1), new Box(1, 9, 1), 1, 1, 0.9, -0.1),
        new Example("box inside a box", CUBE, new Box(1, 1, 1), 0, 0, 0.25, -1.25),
        new Example("equal hulls", CUBE_HULL, CUBE_HULL, 0, 0, 0, -2),
        new Example("hull turned to a face", CUBE_HULL, CUBE_HULL, turned, 2 - Math.sqrt(2)),
        new Example("sphere off a rim", DRUM, new Sphere(1), 4, 0, 7, 4),
        new Example("concentric cylinders", DRUM, new Cylinder(0.5, 5), 0, 0, 0, -1.5),
        new Example("capsule inside a cylinder", DRUM, POST, 0, 0, 0, -1.5),
        new Example("cylinder at an edge", CUBE, DRUM, 4, 5, 0, 4),
        new Example("equal points", POINT, POINT, 0, 0, 0, 0),
        new Example("point in a segment", SEGMENT, POINT, 0.25, 0, 0, -0.75),
        new Example("point in a polygon", SQUARE, POINT, 0.25, 0.5, 0, -0.5),
        new Example("point over a polygon", SQUARE, POINT, 0.25, 0.5, 1e-6, 1e-6),
        new Example("segment on a polygon's edge", SQUARE, SEGMENT, 0.5, 1, 0, 0),
        new Example("polygons in a plane", SQUARE, SQUARE, 1.5, 0.25, 0, -0.5),
        new Example("capsule in a polygon's plane", SQUARE, ROD, 0, 0, 0, -0.25),
        new Example("compound's nearest part", dumbbell(), new Sphere(1), 2, 4, 0, 2),
        new Example("compound's hollow", dumbbell(), new Sphere(0.5), 0, 0, 0, 0.5));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void hasTheDistanceInEitherOrderAndAnyFrame(Example example) {
    SplittableRandom random = new SplittableRandom(1);
    for (Transform frame : List.of(Transform.IDENTITY, PosedPair.anyPose(random))) {
      TransformedShape a = new TransformedShape(example.a, frame);
      TransformedShape b = new TransformedShape(example.b, frame.compose(example.poseB));
      double tolerance = example.a == DRUM || example.b == DRUM ? 1e-6 : 1e-12;
      assertThat(Proximity.signedDistance(a, b, out))
          .isCloseTo(example.distance, within(tolerance));
      assertThat(Proximity.signedDistance(b, a, out))
          .isCloseTo(example.distance, within(tolerance));
    }
  }

  @Test
  void pointsAndNormalMirrorWithTheOrder() {
    TransformedShape box = new TransformedShape(CUBE);
    TransformedShape ball = new TransformedShape(new Sphere(1), Transform.at(1.5, 0.25, 0));
    Proximity.signedDistance(box, ball, out);
    assertThat(List.of(out.pointA(), out.pointB(), out.normal()))
        .containsExactly(new Vector3(1, 0.25, 0), new Vector3(0.5, 0.25, 0), new Vector3(1, 0, 0));
    Proximity.signedDistance(ball, box, out);
    assertThat(List.of(out.pointAX(), out.pointBX(), out.normalX()))
        .containsExactly(0.5, 1.0, -1.0);
  }

  @Test
  void marginIsRoundAtTheCorners() {
    for (Shape cube : List.of(CUBE, CUBE_HULL)) {
      TransformedShape a = new TransformedShape(cube);
      TransformedShape b = new TransformedShape(cube, Transform.at(3, 4, 4));
      assertThat(Proximity.overlapsPadded(a, b, 1.499)).isFalse();
      assertThat(Proximity.overlapsPadded(a, b, 1.501)).isTrue();
      assertThatIllegalArgumentException().isThrownBy(() -> Proximity.overlapsPadded(a, b, -1));
    }
  }

  @Test
  void overlapTestStopsAtTheFirstSeparatingPlane() {
    int[] calls = {0};
    Core ball = Specimen.ellipsoid(1, 2, 3).cores[0];
    Shape counted =
        new CustomShape(
            (dx, dy, dz, point) -> {
              calls[0]++;
              ball.support(dx, dy, dz, point);
            });
    TransformedShape other = new TransformedShape(CUBE, Transform.at(3, 3, 2));
    calls[0] = 0;
    assertThat(Proximity.overlaps(new TransformedShape(counted), other)).isFalse();
    assertThat(calls[0]).isBetween(1, 3);
  }

  @Test
  void millimetreSurvivesAMillionMetres() {
    Shape farHull = Hull.of(1e6 - 1, 1e6, 1e6, 1e6 + 1, 1e6, 1e6, 1e6, 1e6 + 1, 1e6);
    List<TransformedShape> firsts = new ArrayList<>(List.of(new TransformedShape(farHull)));
    List<Shape> shapes = List.of(new Sphere(1), CUBE, CUBE_HULL, DRUM, Specimen.ellipsoid(1, 2, 3));
    shapes.forEach(shape -> firsts.add(new TransformedShape(shape, Transform.at(1e6, 1e6, 1e6))));
    for (TransformedShape a : firsts) {
      for (Shape shape : shapes) {
        TransformedShape b = new TransformedShape(shape, Transform.at(1e6 + 2.001, 1e6, 1e6));
        assertThat(Proximity.signedDistance(a, b, out)).isCloseTo(0.001, within(1e-6));
        assertThat(Proximity.overlaps(a, b)).isFalse();
      }
    }
  }

  @Test
  void concentricCurvedDepthIsNeverTooSmall() {
    TransformedShape ball = new TransformedShape(Specimen.ellipsoid(1, 1, 1));
    assertThat(Proximity.penetration(ball, ball, out)).isBetween(2 - 1e-12, 2 * 1.003);
  }

  @Test
  void concentricHullsOfThousandsOfPointsMatchTheirNearestFace() {
    // A prism on a regular polygon: its depth in itself is the width across the flats.
    int sides = 2000;
    List<Vector3> points = new ArrayList<>();
    for (int i = 0; i < 2 * sides; i++) {
      double angle = 2 * Math.PI * i / sides;
      points.add(new Vector3(Math.cos(angle), Math.sin(angle), i < sides ? -2 : 2));
    }
    TransformedShape prism = new TransformedShape(Specimen.hullOf(points, 1));
    assertThat(Proximity.penetration(prism, prism, out))
        .isCloseTo(2 * Math.cos(Math.PI / sides), within(1e-10));
  }

  @Test
  void compoundsAnswerWithTheLeastOfTheirParts() {
    SplittableRandom random = new SplittableRandom(2);
    for (int i = 0; i < 500; i++) {
      Transform pose = PosedPair.anyPose(random);
      TransformedShape other =
          new TransformedShape(new Box(4, 5, 6), pose.compose(PosedPair.anyPose(random)));
      List<Compound.Part> parts = new ArrayList<>();
      double least = Double.POSITIVE_INFINITY;
      for (int count = random.nextInt(1, 5); count > 0; count--) {
        Compound.Part part =
            new Compound.Part(Specimen.random(random).shape(), PosedPair.anyPose(random));
        parts.add(part);
        TransformedShape alone = new TransformedShape(part.shape(), pose.compose(part.placement()));
        least = Math.min(least, Proximity.signedDistance(alone, other, out));
      }
      TransformedShape whole = new TransformedShape(Compound.of(parts), pose);
      assertThat(Proximity.signedDistance(whole, other, out)).isCloseTo(least, within(1e-5));
      assertThat(Proximity.distance(other, whole, out)).isCloseTo(Math.max(0, least), within(1e-5));
      assertThat(Proximity.overlaps(whole, other)).isEqualTo(least <= 0);
    }
  }

  private static Shape dumbbell() {
    return Compound.of(
        List.of(
            new Compound.Part(new Sphere(1), Transform.at(-2, 0, 0)),
            new Compound.Part(new Sphere(1), Transform.at(2, 0, 0))));
  }
}
