package io.nearmiss.core.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.geometry.Vector3;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeoOriginTest {
  /** The bounds are those that docs/scene.md states, in metres over 100 m. */
  @ParameterizedTest
  @CsvSource({"10000, 0, 0.00005", "10000, 488, 0.0001", "300000, 0, 0.038", "300000, 488, 0.038"})
  void keepsDistancesBetweenNeighbours(double range, double altitude, double bound) {
    Random random = new Random(3);
    double worst = 0;
    for (int i = 0; i < 2_000; i++) {
      GeoOrigin origin =
          new GeoOrigin(random.nextDouble(-90, 90), random.nextDouble(-180, 180), altitude);
      double bearing = random.nextDouble(2 * Math.PI);
      double heading = random.nextDouble(2 * Math.PI);
      double x = range * Math.cos(bearing);
      double y = range * Math.sin(bearing);
      double[] a = origin.toLatLon(x, y);
      double[] b = origin.toLatLon(x + 100 * Math.cos(heading), y + 100 * Math.sin(heading));

      worst = Math.max(worst, Math.abs(100 - straightDistance(a, b, altitude)));
      Vector3 back = origin.toLocal(a[0], a[1], altitude + 7);
      assertThat(new double[] {back.x(), back.y(), back.z()})
          .containsExactly(new double[] {x, y, 7}, within(1e-6));
    }
    assertThat(worst).isBetween(bound / 2, bound);
  }

  @Test
  void xIsEastAndYIsNorthAcrossTheDateLine() {
    GeoOrigin origin = new GeoOrigin(0, 179.9995, 0);

    // On the equator a degree is 111,319.49 m of longitude and 110,574.28 m of latitude.
    assertThat(origin.toLocal(0, -179.9995, 0).x()).isCloseTo(111.31949, within(1e-4));
    assertThat(origin.toLocal(0.001, 179.9995, 0).y()).isCloseTo(110.57428, within(1e-4));
  }

  private static double straightDistance(double[] from, double[] to, double altitude) {
    double[] a = earthCentred(from, altitude);
    double[] b = earthCentred(to, altitude);
    return Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
  }

  private static double[] earthCentred(double[] latLon, double altitude) {
    double flattening = 1 / 298.257223563;
    double eccentricity2 = flattening * (2 - flattening);
    double lat = Math.toRadians(latLon[0]);
    double lon = Math.toRadians(latLon[1]);
    double normal = 6_378_137 / Math.sqrt(1 - eccentricity2 * Math.sin(lat) * Math.sin(lat));
    double across = (normal + altitude) * Math.cos(lat);
    return new double[] {
      across * Math.cos(lon),
      across * Math.sin(lon),
      (normal * (1 - eccentricity2) + altitude) * Math.sin(lat)
    };
  }
}
