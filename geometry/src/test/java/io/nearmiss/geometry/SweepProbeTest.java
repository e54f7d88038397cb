package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.geometry.Specimen.Form;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SweepProbeTest {
  private static final double FAR = 0.01;
  private static final List<Form> FORMS = List.of(Form.BOX, Form.CAPSULE, Form.SPHERE);

  private final SplittableRandom random = new SplittableRandom(1);
  private final Workspace workspace = new Workspace();

  @Test
  void settlesMostSweepsWithTheLeastGapOrABoundOnItsSide() {
    SweepProbe probe = new SweepProbe(new ConvexSolver());
    Separation start = new Separation();
    Separation out = new Separation();
    int within = 0;
    int beyond = 0;
    for (int tried = 0; tried < 2000; ) {
      PosedPair pair = PosedPair.random(anyShape(), anyShape(), random, workspace);
      Vector3 travel = Specimen.direction(random).times(random.nextDouble(6));
      double limit = random.nextBoolean() ? 0 : random.nextDouble(0.5);
      double first = Proximity.signedDistance(pair.first(), pair.second(), start, workspace);
      if (first < limit || start.normal().dot(travel) >= 0) {
        continue;
      }
      tried++;
      Clearance swept = Clearance.of(limit).sweptBy(travel);
      if (!probe.settle(pair.first().first, pair.second().first, start, swept, FAR, out)) {
        continue;
      }
      double least = leastDistance(pair, travel) - limit;
      double gap = out.distance();
      if (gap < -FAR) {
        within++;
        assertThat(least).isLessThan(gap + 1e-6);
      } else {
        beyond++;
        Vector3 normal = out.normal();
        assertThat(pair.gapAlong(normal) + Math.min(0, normal.dot(travel)) - limit)
            .isGreaterThan(gap - 1e-6);
        assertThat(Math.min(least, FAR)).isCloseTo(Math.min(gap, FAR), within(1e-6));
      }
    }
    assertThat(within).isGreaterThan(300);
    assertThat(beyond).isGreaterThan(300);
    assertThat(within + beyond).isGreaterThan(1800);
  }

  private Specimen anyShape() {
    return Specimen.random(FORMS.get(random.nextInt(FORMS.size())), random);
  }

  /** By thirds, since the distance is convex along the way. */
  private double leastDistance(PosedPair pair, Vector3 travel) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-8) {
      double third = (high - low) / 3;
      if (distance(pair, travel.times(low + third)) < distance(pair, travel.times(high - third))) {
        high -= third;
      } else {
        low += third;
      }
    }
    return distance(pair, travel.times(low));
  }

  private double distance(PosedPair pair, Vector3 shift) {
    TransformedShape moved =
        new TransformedShape(pair.b().shape(), PosedPair.shift(shift, pair.poseB()));
    return Proximity.signedDistance(pair.first(), moved, new Separation(), workspace);
  }
}
