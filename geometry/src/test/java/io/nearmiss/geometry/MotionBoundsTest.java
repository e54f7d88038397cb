package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bound that is wrong by a hair would rarely change an answer, so each is tested by itself. */
class MotionBoundsTest {
  private static final int CASES = 10 * Integer.getInteger("approach.cases", 400);
  private static final int STEPS = 16;
  private static final double SOLVER_ERROR = 1e-6;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noBoundRulesOutAGapThatOccurs(boolean upright) {
    Random random = new Random(41);
    MotionPair pair = new MotionPair(new Workspace(), MotionPair.SAMPLE_BUDGET);
    MotionBounds bounds = new MotionBounds(pair);
    int tight = 0;
    for (int i = 0; i < CASES; i++) {
      MotionCase motion = MotionCase.random(random, 0);
      Clearance clearance =
          upright
              ? Clearance.upright(random.nextDouble(0.5), random.nextDouble(0.5))
              : Clearance.CONTACT;
      pair.a.motion.set(motion.aFrom(), motion.aTo());
      pair.b.motion.set(motion.bFrom(), motion.bTo());
      pair.select(motion.a().cores[0], motion.b().cores[0], 0, i);
      pair.beginSearch();
      double length = Math.pow(0.5, random.nextInt(4));
      double from = (1 - length) * random.nextDouble();
      MotionSample start = pair.sample(clearance, from);
      MotionSample end = pair.sample(clearance, from + length);
      DoubleSummaryStatistics gaps = new DoubleSummaryStatistics();
      for (int step = 1; step < STEPS; step++) {
        gaps.accept(pair.sample(clearance, from + length * step / STEPS).gap);
      }

      // Inside a curved shape or an upright clearance, a sample's gap is not exact.
      boolean curved = upright || pair.a.core.isCurved() || pair.b.core.isCurved();
      if (!curved || Math.min(gaps.getMin(), Math.min(start.gap, end.gap)) > 0) {
        assertThat(bounds.staysAbove(start, end, gaps.getMin() + SOLVER_ERROR))
            .as("lower bound in case %d", i)
            .isFalse();
        assertThat(bounds.staysBelow(start, end, gaps.getMax() - SOLVER_ERROR))
            .as("upper bound in case %d", i)
            .isFalse();
        tight += bounds.staysAbove(start, end, gaps.getMin() - 0.02) ? 1 : 0;
      }
    }
    assertThat(tight).as("cases bounded to within 2 cm").isGreaterThan(CASES / 10);
  }
}
