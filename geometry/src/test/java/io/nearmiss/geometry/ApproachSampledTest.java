package io.nearmiss.geometry;

import static io.nearmiss.geometry.Approach.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random motions against static queries at many moments. */
class ApproachSampledTest {
  private static final int CASES = Integer.getInteger("approach.cases", 300);
  private static final int STEPS = 400;

  /** A little over what a search may overlook. */
  private static final double DEPTH = 0.00025;

  private final Approach approach = new Approach(new Workspace());

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e7})
  void missesNothingThatSamplingFinds(double offset) {
    Random random = new Random(11 + (long) offset);
    int hiddenDips = 0;
    int hiddenRises = 0;
    for (int i = 0; i < CASES; i++) {
      MotionCase motion = MotionCase.random(random, offset);
      double[] sampled = motion.distances(STEPS);
      double least = Arrays.stream(sampled).min().orElseThrow();
      double most = Arrays.stream(sampled).max().orElseThrow();
      String name = "case " + i;
      motion.into(approach);

      int step = random.nextInt(STEPS);
      assertThat(approach.distanceAt((double) step / STEPS))
          .as(name)
          .isCloseTo(sampled[step], within(1e-5));
      assertThat(approach.distanceAt(approach.closest(0, 1, NEVER)))
          .as(name)
          .isLessThan(least + 1e-4);
      for (double limit : new double[] {0, least + DEPTH, (least + most) / 2, most - DEPTH}) {
        if (limit >= 0) {
          checkCrossing(name, sampled, limit);
        }
      }
      hiddenDips += least > 0 && least + DEPTH < Math.min(sampled[0], sampled[STEPS]) ? 1 : 0;
      hiddenRises += most > 0 && most - DEPTH > Math.max(sampled[0], sampled[STEPS]) ? 1 : 0;
    }
    assertThat(approach.undecided()).isZero();
    assertThat(hiddenDips).as("dips that neither end shows").isGreaterThan(CASES / 10);
    assertThat(hiddenRises).as("rises that neither end shows").isGreaterThan(CASES / 20);
  }

  private void checkCrossing(String name, double[] sampled, double limit) {
    Clearance clearance = Clearance.of(limit);
    boolean startsWithin = approach.isWithin(clearance, 0);
    double found =
        startsWithin
            ? approach.firstBeyond(clearance, 0, 1)
            : approach.firstWithin(clearance, 0, 1);
    double deepest = 0;
    for (int step = 0; step <= STEPS && (double) step / STEPS < found; step++) {
      deepest = Math.max(deepest, startsWithin ? sampled[step] - limit : limit - sampled[step]);
    }
    assertThat(deepest).as("%s: excursion before the crossing", name).isLessThan(2.01e-4);
    if (found != NEVER) {
      assertThat(approach.isWithin(clearance, found)).as(name).isNotEqualTo(startsWithin);
      assertThat(approach.distanceAt(found)).as(name).isCloseTo(limit, within(1e-6));
    }
  }

  @Test
  void closingSpeedIsTheSlopeOfTheDistance() {
    Random random = new Random(12);
    Separation at = new Separation();
    for (int i = 0; i < CASES; i++) {
      MotionCase.random(random, 0).into(approach).separationAt(0.5, at);
      if (at.distance() > 0.01) {
        double before = (approach.distanceAt(0.4999) - at.distance()) / 1e-4;
        double after = (at.distance() - approach.distanceAt(0.5001)) / 1e-4;
        assertThat(approach.closingSpeedAt(0.5, at))
            .as("case %d", i)
            .isBetween(Math.min(before, after) - 0.005, Math.max(before, after) + 0.005);
      }
    }
  }

  @Test
  void answersDoNotDependOnEarlierQuestions() {
    Random random = new Random(13);
    for (int i = 0; i < 100; i++) {
      MotionCase motion = MotionCase.random(random, 0);
      Clearance plain = Clearance.of(random.nextDouble());
      Clearance upright = Clearance.upright(random.nextDouble(), random.nextDouble());
      motion.into(approach);

      assertThat(approach.firstWithin(upright, 0, 1))
          .isEqualTo(motion.approach().firstWithin(upright, 0, 1));
      assertThat(approach.closest(0, 1, NEVER)).isEqualTo(motion.approach().closest(0, 1, NEVER));
      assertThat(approach.firstBeyond(plain, 0, 1))
          .isEqualTo(motion.approach().firstBeyond(plain, 0, 1));
    }
  }

  @Test
  void consecutiveMotionsAgreeOnTheirSharedMomentToTheLastBit() {
    Random random = new Random(14);
    for (int i = 0; i < CASES; i++) {
      MotionCase m = MotionCase.random(random, 1e5);
      double distance = m.into(approach).distanceAt(1);
      approach.set(m.a(), m.aTo(), m.bFrom(), m.b(), m.bTo(), m.aFrom());

      assertThat(approach.distanceAt(0)).isEqualTo(distance);
      if (distance > 0) {
        assertThat(approach.isWithin(Clearance.of(distance), 0)).isTrue();
        assertThat(approach.isWithin(Clearance.of(Math.nextDown(distance)), 0)).isFalse();
      }
    }
  }
}
