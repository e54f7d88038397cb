package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxCylinderTest {
  private static final int PAIRS = Integer.getInteger("pairs", 20_000);

  private final SplittableRandom random = new SplittableRandom(1);
  private final BoxCylinder closedForm = new BoxCylinder();
  private final GjkEpa search = new GjkEpa();
  private final Separation answer = new Separation();
  private final Separation searched = new Separation();

  /** The sizes spread over this factor either way, which makes needles, coins and sheets. */
  @ParameterizedTest
  @ValueSource(doubles = {1.5, 10, 300})
  void settlesNearlyEveryPairAndNoSearchFindsAWiderGap(double spread) {
    int settled = 0;
    int overlapping = 0;
    for (int i = 0; i < PAIRS; i++) {
      Box box = new Box(size(spread), size(spread), size(spread));
      Cylinder cylinder = new Cylinder(size(spread), size(spread));
      double apart = Math.pow(random.nextDouble(1.2), 2) * (box.reach() + cylinder.reach());
      if (check(box, cylinder, turnedAt(Specimen.direction(random).times(apart)))) {
        settled++;
        overlapping += answer.distance() < 0 ? 1 : 0;
      }
    }
    assertThat(settled).isGreaterThan(PAIRS * 98 / 100);
    assertThat(overlapping).isBetween(PAIRS / 5, PAIRS * 4 / 5);
  }

  @Test
  void aCornerOnTheAxisOrNextToItGetsNoWrongAnswer() {
    for (int i = 0; i < PAIRS / 4; i++) {
      Vector3 corner = new Vector3(size(2), size(2), size(2));
      Transform turn = turnedAt(Vector3.ZERO);
      double beside = Math.pow(10, random.nextDouble(-18, -2));
      Vector3 centre = corner.plus(turn.rotate(new Vector3(beside, 0, random.nextDouble(-1, 1))));
      check(
          new Box(2 * corner.x(), 2 * corner.y(), 2 * corner.z()),
          new Cylinder(size(2) / 4, 4),
          PosedPair.shift(centre, turn));
    }
  }

  private boolean check(Box box, Cylinder cylinder, Transform pose) {
    TransformedShape a = new TransformedShape(box);
    TransformedShape b = new TransformedShape(cylinder, pose);
    if (!closedForm.solve(a.first, b.first, answer)) {
      return false;
    }
    double tolerance = 1e-10 * (box.reach() + cylinder.reach());
    search.signedDistance(a.first, b.first, searched);
    assertThat(answer.distance())
        .as("%s and %s at %s", box, cylinder, pose)
        .isCloseTo(gapAlong(answer.normal(), a, b), within(tolerance))
        .isGreaterThan(gapAlong(searched.normal(), a, b) - tolerance);
    return true;
  }

  private static double gapAlong(Vector3 way, TransformedShape a, TransformedShape b) {
    return -b.extent(-way.x(), -way.y(), -way.z()) - a.extent(way.x(), way.y(), way.z());
  }

  private double size(double spread) {
    return Math.pow(spread, random.nextDouble(-1, 1));
  }

  private Transform turnedAt(Vector3 position) {
    Transform any = PosedPair.anyPose(random);
    return PosedPair.shift(position.minus(any.position()), any);
  }
}
