package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TransformTest {
  private static final Vector3 PROBE = new Vector3(1, 2, 3);

  @Test
  void turnsAndThenTranslates() {
    assertNear(Transform.at(10, 0, 0, Math.PI / 2).apply(PROBE), new Vector3(8, 1, 3));
  }

  @Test
  void composesInvertsAndSurvivesStorage() {
    SplittableRandom random = new SplittableRandom(7);
    for (int i = 0; i < 5000; i++) {
      Transform a = PosedPair.anyPose(random);
      Transform b = PosedPair.anyPose(random);
      assertNear(a.compose(b).apply(PROBE), a.apply(b.apply(PROBE)));
      assertNear(a.inverse().apply(a.apply(PROBE)), PROBE);
      assertThat(new Transform(a.x(), a.y(), a.z(), a.qx(), a.qy(), a.qz(), a.qw())).isEqualTo(a);
    }
  }

  @Test
  void interpolatesAtAConstantRateByTheShortestArc() {
    Transform from = Transform.at(0, 0, 0, 2.5);
    Transform to = Transform.at(4, 0, 0, 4.5 - 2 * Math.PI);
    assertThat(Transform.interpolate(from, to, 0)).isSameAs(from);
    assertThat(Transform.interpolate(from, to, 1)).isSameAs(to);
    assertNear(
        Transform.interpolate(from, to, 0.25).apply(PROBE), Transform.at(1, 0, 0, 3).apply(PROBE));
    assertThat(Transform.interpolate(from, from, 0.3)).isEqualTo(from);
  }

  @Test
  void normalisesAQuaternionOfAnySize() {
    assertThat(new Transform(0, 0, 0, 0, 0, 0, 1e-300)).isEqualTo(Transform.IDENTITY);
    assertThat(new Transform(0, 0, 0, 0, 0, 0, 1e300)).isEqualTo(Transform.IDENTITY);
    assertThatIllegalArgumentException().isThrownBy(() -> new Transform(0, 0, 0, 0, 0, 0, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> Transform.at(0, Double.NaN, 0));
  }

  private static void assertNear(Vector3 found, Vector3 wanted) {
    assertThat(found.minus(wanted).length()).isLessThan(1e-13);
  }
}
