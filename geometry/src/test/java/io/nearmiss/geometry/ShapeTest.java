package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeTest {
  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
  void refusesSizesThatAreNotPositiveAndFinite(double bad) {
    List<DoubleFunction<Shape>> makers =
        List.of(
            Sphere::new,
            size -> new Capsule(size, Vector3.ZERO, Vector3.ZERO),
            size -> new Box(size, 1, 1),
            size -> new Box(1, size, 1),
            size -> new Box(1, 1, size),
            size -> new Cylinder(size, 1),
            size -> new Cylinder(1, size));
    for (DoubleFunction<Shape> maker : makers) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> maker.apply(bad))
          .withMessageEndingWith("must be positive and finite, not " + bad);
    }
  }

  @Test
  void refusesWhatItCannotMeasure() {
    assertThatIllegalArgumentException().isThrownBy(() -> new Sphere(1e200));
    assertThatIllegalArgumentException().isThrownBy(() -> Hull.of());
    assertThatIllegalArgumentException().isThrownBy(() -> Hull.of(1, 2));
    assertThatIllegalArgumentException().isThrownBy(() -> Hull.of(1, 2, Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> Compound.of(List.of()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new CustomShape((dx, dy, dz, out) -> out[0] = Double.NaN));
  }

  @Test
  void badPoseLeavesTheShapeWhereItWas() {
    TransformedShape ball = new TransformedShape(new Sphere(1), Transform.at(5, 0, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> ball.setPose(0, 0, 0, 0, 0, 0, 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ball.setPose(0, Double.NaN, 0, 0, 0, 0, 1));
    assertThat(ball.extent(1, 0, 0)).isEqualTo(6);
  }

  @Test
  void boundsFollowAPoseWhoseQuaternionIsNotOfUnitLength() {
    TransformedShape box = new TransformedShape(new Box(4, 2, 6).placedAt(Transform.at(1, 0, 3)));
    box.setPose(10, 20, 0, 0, 0, 7, 7);
    double[] bounds = new double[6];
    box.bounds(bounds);
    assertThat(bounds).containsExactly(new double[] {9, 19, 0, 11, 23, 6}, within(1e-14));
  }

  @Test
  void extentsMatchTheShapesDefinition() {
    SplittableRandom random = new SplittableRandom(5);
    for (int i = 0; i < 1000; i++) {
      Specimen specimen = Specimen.random(random);
      Transform inner = PosedPair.anyPose(random);
      Transform outer = PosedPair.anyPose(random);
      Transform pose = PosedPair.anyPose(random);
      Shape nested = specimen.shape().placedAt(inner).placedAt(outer);
      Transform whole = pose.compose(outer).compose(inner);
      Vector3 way = Specimen.direction(random);
      double extent = new TransformedShape(nested, pose).extent(way.x(), way.y(), way.z());
      assertThat(extent - whole.position().dot(way))
          .isCloseTo(specimen.extent().applyAsDouble(whole.inverse().rotate(way)), within(1e-11));
      assertThat(extent - pose.position().dot(way)).isLessThanOrEqualTo(nested.reach() + 1e-11);
    }
  }

  @Test
  void largeHullFindsItsFarthestPointAlongEveryDirection() {
    SplittableRandom random = new SplittableRandom(6);
    List<Vector3> points = Stream.generate(() -> Specimen.direction(random)).limit(3000).toList();
    TransformedShape hull = new TransformedShape(Specimen.hullOf(points, 1));
    for (int i = 0; i < 1000; i++) {
      // Whole numbers fall on the borders between the cells of the hull's table.
      Vector3 way =
          i % 2 == 0
              ? Specimen.direction(random)
              : new Vector3(random.nextInt(-4, 5), random.nextInt(-4, 5), random.nextInt(-4, 5));
      assertThat(hull.extent(way.x(), way.y(), way.z()))
          .isCloseTo(points.stream().mapToDouble(way::dot).max().orElseThrow(), within(1e-13));
    }
  }

  @Test
  void reachIsTheFarthestPoint() {
    assertThat(new Box(2, 4, 4).reach()).isEqualTo(3);
    assertThat(new Box(2, 4, 2).placedAt(Transform.at(0, 0, 1)).reach()).isEqualTo(3);
    assertThat(new Cylinder(1, 2).placedAt(Transform.at(2, 0, -3)).reach()).isEqualTo(5);
  }

  @Test
  void boxClampsAPoint() {
    assertThat(new Box(2, 4, 6).closestPoint(new Vector3(5, -5, 1)))
        .isEqualTo(new Vector3(1, -2, 1));
  }

  @Test
  void enclosingCapsuleSharesTheCylindersAxis() {
    Capsule capsule = new Cylinder(1, 4).enclosingCapsule();
    assertThat(capsule.radius()).isEqualTo(1);
    assertThat(List.of(capsule.from(), capsule.to()))
        .containsExactly(new Vector3(0, 0, -2), new Vector3(0, 0, 2));
  }
}
