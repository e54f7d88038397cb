package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.geometry.Specimen.Form;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class VerticesTest {
  private static final double[] SQUARE = {0, 0, 2, 0, 2, 2, 0, 2};

  private final Separation out = new Separation();

  @Test
  void polygonsApart() {
    double[] triangle = {5, 6, 9, 6, 9, 9};
    assertThat(Vertices.XY.overlaps(SQUARE, triangle)).isFalse();
    assertThat(Vertices.XY.penetration(SQUARE, triangle, out)).isZero();
    assertThat(Vertices.XY.distance(SQUARE, triangle, out)).isCloseTo(5, within(1e-14));
    assertThat(out.pointA()).isEqualTo(new Vector3(2, 2, 0));
  }

  @Test
  void polygonsOverlapWithinTheirPlane() {
    double[] triangle = {1.5, 1, 4, 0, 4, 2};
    assertThat(Vertices.XY.overlaps(SQUARE, triangle)).isTrue();
    assertThat(Vertices.XY.penetration(SQUARE, triangle, out)).isCloseTo(0.5, within(1e-12));
    assertThat(out.normalX()).isCloseTo(1, within(1e-12));
    assertThat(Vertices.XY.distance(SQUARE, triangle, out)).isZero();
    assertThat(out.pointA()).isEqualTo(out.pointB());
    assertThat(out.pointAX()).isBetween(1.5 - 1e-12, 2 + 1e-12);
  }

  @Test
  void arraysAgreeWithHulls() {
    SplittableRandom random = new SplittableRandom(3);
    Workspace workspace = new Workspace();
    for (int i = 0; i < 2000; i++) {
      Specimen a = Specimen.random(Form.HULL, random);
      Specimen b = Specimen.random(i % 2 == 0 ? Form.BOX : Form.POLYGON, random);
      PosedPair pair = PosedPair.random(a, b, random, workspace);
      double[] first =
          Specimen.coordinates(a.vertices().stream().map(pair.poseA()::apply).toList());
      double[] second =
          Specimen.coordinates(b.vertices().stream().map(pair.poseB()::apply).toList());
      assertThat(Vertices.XYZ.signedDistance(first, second, out, workspace))
          .isCloseTo(
              Proximity.signedDistance(pair.first(), pair.second(), out),
              within(1e-9 * pair.scale()));
    }
  }

  @Test
  void refusesBadArrays() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Vertices.XYZ.overlaps(SQUARE, SQUARE))
        .withMessage("each point needs 3 coordinates, but there are 8 in all");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Vertices.XY.overlaps(SQUARE, new double[] {}))
        .withMessageContaining("at least one point");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Vertices.XY.overlaps(SQUARE, new double[] {0, Double.NaN}))
        .withMessageContaining("finite");
  }
}
