package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.geometry.Segments.ClosestPoints;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SegmentsTest {
  private static final Vector3 FROM = Vector3.ZERO;
  private static final Vector3 TO = at(4, 0, 0);

  @Test
  void closestPointStaysOnTheSegment() {
    assertThat(Segments.closestPoint(at(1, 5, 0), FROM, TO)).isEqualTo(at(1, 0, 0));
    assertThat(Segments.closestPoint(at(9, 5, 0), FROM, TO)).isEqualTo(TO);
    assertThat(Segments.closestPoint(at(9, 5, 0), TO, TO)).isEqualTo(TO);
  }

  @Test
  void skewSegmentsAreClampedAndLinesAreNot() {
    assertThat(Segments.between(FROM, TO, at(6, 1, 2), at(6, 3, 2)))
        .isEqualTo(new ClosestPoints(9, TO, at(6, 1, 2), 1, 0));
    assertThat(Segments.betweenLines(FROM, TO, at(6, 1, 2), at(6, 3, 2)))
        .isEqualTo(new ClosestPoints(4, at(6, 0, 0), at(6, 0, 2), 1.5, -0.5));
  }

  @Test
  void parallelSegmentsMeetInTheMiddleOfWhatTheyShare() {
    assertThat(Segments.between(FROM, TO, at(2, 1, 0), at(6, 1, 0)))
        .isEqualTo(new ClosestPoints(1, at(3, 0, 0), at(3, 1, 0), 0.75, 0.25));
    assertThat(Segments.betweenLines(FROM, TO, at(2, 1, 0), at(6, 1, 0)))
        .isEqualTo(new ClosestPoints(1, FROM, at(0, 1, 0), 0, -0.5));
  }

  @Test
  void eitherMayBeAPoint() {
    Vector3 point = at(6, 3, 0);
    assertThat(Segments.between(FROM, TO, point, point).squaredDistance()).isEqualTo(13);
    assertThat(Segments.between(point, point, FROM, TO).squaredDistance()).isEqualTo(13);
    assertThat(Segments.between(point, point, TO, TO).squaredDistance()).isEqualTo(13);
    assertThat(Segments.betweenLines(FROM, TO, point, point).squaredDistance()).isEqualTo(9);
    assertThat(Segments.betweenLines(point, point, FROM, TO).squaredDistance()).isEqualTo(9);
  }

  @Test
  void nearlyParallelSegmentsMatchATernarySearch() {
    SplittableRandom random = new SplittableRandom(4);
    for (int i = 0; i < 2000; i++) {
      Vector3 fromA = Specimen.direction(random);
      Vector3 along = Specimen.direction(random);
      Vector3 fromB = fromA.plus(along.times(random.nextDouble(-2, 2))).plus(small(random));
      Vector3 toB = fromB.plus(along.times(random.nextDouble(-2, 2))).plus(small(random));
      ClosestPoints found = Segments.between(fromA, fromA.plus(along), fromB, toB);

      double low = 0;
      double high = 1;
      for (int step = 0; step < 100; step++) {
        double third = (high - low) / 3;
        if (gap(fromA.plus(along.times(low + third)), fromB, toB)
            < gap(fromA.plus(along.times(high - third)), fromB, toB)) {
          high -= third;
        } else {
          low += third;
        }
      }
      assertThat(Math.sqrt(found.squaredDistance()))
          .isCloseTo(gap(fromA.plus(along.times(low)), fromB, toB), within(1e-13));
      assertThat(found.parameterA()).isBetween(0.0, 1.0);
      assertThat(found.parameterB()).isBetween(0.0, 1.0);
      assertThat(gap(found.pointA(), fromA, fromA.plus(along))).isLessThan(1e-14);
      assertThat(gap(found.pointB(), fromB, toB)).isLessThan(1e-14);
    }
  }

  private static Vector3 small(SplittableRandom random) {
    return Specimen.direction(random).times(Math.pow(10, random.nextDouble(-17, 0)));
  }

  private static double gap(Vector3 point, Vector3 from, Vector3 to) {
    return Segments.closestPoint(point, from, to).minus(point).length();
  }

  private static Vector3 at(double x, double y, double z) {
    return new Vector3(x, y, z);
  }
}
