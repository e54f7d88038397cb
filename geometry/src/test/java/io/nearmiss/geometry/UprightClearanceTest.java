package io.nearmiss.geometry;

import static io.nearmiss.geometry.Approach.NEVER;
import static io.nearmiss.geometry.MotionCase.about;
import static io.nearmiss.geometry.MotionCase.pastStill;
import static io.nearmiss.geometry.Transform.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UprightClearanceTest {
  private static final Sphere DRONE = new Sphere(0.5);
  private static final Box CUBE = new Box(1, 1, 1);
  private static final Clearance AIRSPACE = Clearance.upright(10, 3);
  private static final int CASES = Integer.getInteger("approach.cases", 150);

  @ParameterizedTest
  @CsvSource({
    "10.9, 0, true",
    "0, 3.9, true",
    "9, 2.5, true",
    "11.1, 0, false",
    "0, -4.1, false",
    "10.7, 3.7, true",
    "10.72, 3.72, false"
  })
  void spheresAreNearWithinBothLimits(double across, double up, boolean near) {
    Transform there = at(0.6 * across, 0.8 * across, up).compose(about(new Vector3(1, 2, 3), 1));
    Capsule nearlyASphere = new Capsule(0.5, Vector3.ZERO, new Vector3(1e-6, 0, 0));

    assertThat(pastStill(DRONE, there, there, DRONE).approach().isWithin(AIRSPACE, 0))
        .isEqualTo(near);
    assertThat(pastStill(nearlyASphere, there, there, DRONE).approach().isWithin(AIRSPACE, 0))
        .isEqualTo(near);
  }

  @Test
  void limitsStayUprightWhenABodyTilts() {
    Transform tilted = about(new Vector3(0, 1, 0), Math.PI / 4);
    Approach descent =
        new MotionCase(CUBE, tilted, tilted, CUBE, at(6, 0, 10), at(6, 0, 0)).approach();

    assertThat(descent.firstWithin(AIRSPACE, 0, 1))
        .isCloseTo((10 - 3.5 - Math.sqrt(0.5)) / 10, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "2, 0, 0.9, 0.2",
    "2, 0, 1.1, Infinity",
    "0, 2, 2.9, 0.4",
    "0, 2, 3.1, Infinity",
    "0, 0, 0.5, 0.4"
  })
  void eitherLimitMayBeZero(double horizontal, double vertical, double height, double enters) {
    Approach approach = pastStill(CUBE, at(-5, 0, height), at(5, 0, height), CUBE).approach();

    assertThat(approach.firstWithin(Clearance.upright(horizontal, vertical), 0, 1))
        .isCloseTo(enters, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"4.001, false", "3.999, true"})
  void levelFlightAMillimetreFromTheVerticalLimitDoesNotStall(double height, boolean near) {
    Approach approach = pastStill(CUBE, at(-9, 1, height), at(9, 1, height), CUBE).approach();

    assertThat(near ? approach.firstBeyond(AIRSPACE, 0, 1) : approach.firstWithin(AIRSPACE, 0, 1))
        .isEqualTo(NEVER);
    assertThat(approach.staticQueries()).isLessThan(10);
  }

  @ParameterizedTest
  @CsvSource({"4.001, false", "3.999, true"})
  void norDoesHalfATurnThere(double height, boolean near) {
    Approach approach =
        pastStill(CUBE, at(0, 0, height, 0), at(0, 0, height, 3), new Box(9, 9, 1)).approach();

    assertThat(near ? approach.firstBeyond(AIRSPACE, 0, 1) : approach.firstWithin(AIRSPACE, 0, 1))
        .isEqualTo(NEVER);
    assertThat(approach.staticQueries()).isLessThan(200);
  }

  @Test
  void aTumblingRodAgreesWithSamplingItsPoints() {
    Random random = new Random(31);
    Capsule rod = new Capsule(0.1, new Vector3(-1, 0, 0), new Vector3(1, 0, 0));
    int crossings = 0;
    for (int i = 0; i < CASES; i++) {
      MotionCase m = MotionCase.random(random, i % 2 * 1e7);
      Clearance limit = Clearance.upright(someLimit(random), someLimit(random));
      Approach approach =
          new MotionCase(rod, m.aFrom(), m.aTo(), new Sphere(0.1), m.bFrom(), m.bTo()).approach();
      boolean startsWithin = approach.isWithin(limit, 0);
      double found =
          startsWithin ? approach.firstBeyond(limit, 0, 1) : approach.firstWithin(limit, 0, 1);

      double deepest = 0;
      for (int step = 0; step <= 200 && step / 200.0 < found; step++) {
        deepest = Math.max(deepest, (startsWithin ? 1 : -1) * rodGap(m, limit, step / 200.0));
      }
      assertThat(deepest).as("case %d", i).isLessThan(2.01e-4);
      if (found != NEVER) {
        assertThat(rodGap(m, limit, found)).as("case %d", i).isCloseTo(0, within(2e-6));
        crossings++;
      }
    }
    assertThat(crossings).isGreaterThan(CASES / 10);
  }

  @Test
  void anyShapesAgreeWithTheirOwnSampledMoments() {
    Random random = new Random(32);
    Approach approach = new Approach(new Workspace());
    for (int i = 0; i < CASES; i++) {
      MotionCase.random(random, 0).into(approach);
      double horizontal = someLimit(random);
      double vertical = someLimit(random);
      Clearance narrow = Clearance.upright(horizontal, vertical);
      Clearance limit = Clearance.upright(horizontal + 3e-4, vertical + 3e-4);
      Clearance wide = Clearance.upright(horizontal + 6e-4, vertical + 6e-4);
      double enters = approach.firstWithin(limit, 0, 1);
      double leaves = approach.firstBeyond(limit, 0, 1);
      for (int step = 0; step <= 100; step++) {
        double moment = step / 100.0;
        assertThat(moment < enters && approach.isWithin(narrow, moment)).as("case %d", i).isFalse();
        assertThat(moment < leaves && !approach.isWithin(wide, moment)).as("case %d", i).isFalse();
      }
    }
    assertThat(approach.undecided()).isZero();
  }

  private static double someLimit(Random random) {
    return random.nextInt(5) == 0 ? 0 : random.nextDouble(1.2);
  }

  @Test
  void wideningKeepsTheKindOfClearance() {
    assertThat(AIRSPACE.widenedBy(0.5)).isEqualTo(Clearance.upright(10.5, 3.5));
    assertThat(Clearance.of(1).widenedBy(2))
        .isEqualTo(Clearance.of(3))
        .isNotEqualTo(Clearance.upright(3, 3));
    assertThat(Clearance.of(-0.0))
        .isEqualTo(Clearance.CONTACT)
        .hasSameHashCodeAs(Clearance.CONTACT);
  }

  /** The gap is convex along the rod, so a ternary search finds its least. */
  private static double rodGap(MotionCase m, Clearance limit, double fraction) {
    Transform rod = Transform.interpolate(m.aFrom(), m.aTo(), fraction);
    Vector3 centre =
        rod.position().minus(Transform.interpolate(m.bFrom(), m.bTo(), fraction).position());
    Vector3 half = rod.rotate(new Vector3(1, 0, 0));
    double low = -1;
    double high = 1;
    for (int i = 0; i < 50; i++) {
      double third = (high - low) / 3;
      if (outside(centre.plus(half.times(low + third)), limit)
          < outside(centre.plus(half.times(high - third)), limit)) {
        high -= third;
      } else {
        low += third;
      }
    }
    return outside(centre.plus(half.times(low)), limit) - 0.2;
  }

  private static double outside(Vector3 offset, Clearance limit) {
    double level = Math.sqrt(offset.x() * offset.x() + offset.y() * offset.y());
    double beside = Math.max(0, level - limit.horizontal());
    double above = Math.max(0, Math.abs(offset.z()) - limit.vertical());
    return Math.sqrt(beside * beside + above * above);
  }
}
