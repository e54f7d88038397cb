package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.geometry.MinkowskiDifference.Vertex;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LatticeTest {
  @Test
  void sideOfAPlaneMatchesExactArithmetic() {
    SplittableRandom random = new SplittableRandom(9);
    Lattice lattice = new Lattice();
    lattice.fit(1);
    int above = 0;
    for (int i = 0; i < 2000; i++) {
      Vector3 from = Specimen.direction(random).times(3);
      Vector3 first = Specimen.direction(random).times(3);
      Vector3 second = Specimen.direction(random).times(3);
      // In the plane but for rounding, or every other time exactly.
      Vector3 inPlane = i % 2 == 0 ? from.plus(first).plus(second).times(1.0 / 3) : second;
      Vertex a = snapped(lattice, from);
      Vertex b = snapped(lattice, first);
      Vertex c = snapped(lattice, second);
      Vertex d = snapped(lattice, inPlane);
      BigDecimal volume =
          product(d.x - a.x, b.y - a.y, c.z - a.z, b.z - a.z, c.y - a.y)
              .add(product(d.y - a.y, b.z - a.z, c.x - a.x, b.x - a.x, c.z - a.z))
              .add(product(d.z - a.z, b.x - a.x, c.y - a.y, b.y - a.y, c.x - a.x));
      assertThat(lattice.isAbove(a, b, c, d)).isEqualTo(volume.signum() > 0);
      above += volume.signum() > 0 ? 1 : 0;
    }
    assertThat(above).isBetween(300, 700);
  }

  private static BigDecimal product(double factor, double a, double b, double c, double d) {
    BigDecimal minor =
        new BigDecimal(a)
            .multiply(new BigDecimal(b))
            .subtract(new BigDecimal(c).multiply(new BigDecimal(d)));
    return new BigDecimal(factor).multiply(minor);
  }

  private static Vertex snapped(Lattice lattice, Vector3 point) {
    Vertex vertex = new Vertex();
    vertex.x = point.x();
    vertex.y = point.y();
    vertex.z = point.z();
    lattice.snap(vertex);
    return vertex;
  }
}
