package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class AnglesTest {
  @Test
  void theSeriesAreRightToTheLastPlace() {
    for (double x : new Random(1).doubles(10_000, -2 * Angles.SMALL, 2 * Angles.SMALL).toArray()) {
      assertThat(Angles.sin(x)).isCloseTo(StrictMath.sin(x), within(2 * Math.ulp(x)));
      assertThat(Angles.asin(x)).isCloseTo(StrictMath.asin(x), within(2 * Math.ulp(x)));
    }
  }
}
