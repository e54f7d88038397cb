package io.nearmiss.geometry;

import static io.nearmiss.geometry.Scalars.square;
import static io.nearmiss.geometry.Simplex.volume;

import io.nearmiss.geometry.MinkowskiDifference.Vertex;

/**
 * The point of A behind a point of the difference: the blend of vertices that comes nearest to the
 * origin, applied to the points of A that they came from.
 */
final class Witness {
  private final MinkowskiDifference difference;

  double x;
  double y;
  double z;

  // The same blend of the vertices themselves: from the point of B to the point of A.
  double missX;
  double missY;
  double missZ;

  Witness(MinkowskiDifference difference) {
    this.difference = difference;
  }

  void locate(Simplex simplex) {
    Vertex a = difference.vertex(simplex.first);
    Vertex b = difference.vertex(simplex.second);
    Vertex c = difference.vertex(simplex.third);
    startAt(a);
    if (simplex.size == 2) {
      double ex = b.x - a.x;
      double ey = b.y - a.y;
      double ez = b.z - a.z;
      blend(a, b, -a.dot(ex, ey, ez) / square(ex, ey, ez));
    } else if (simplex.size == 3) {
      locateOver(a, b, c);
    } else if (simplex.size == 4) {
      locateInside(a, b, c, difference.vertex(simplex.fourth));
    }
  }

  /**
   * Locates the origin's foot on a triangle. Returns -1, or if the foot is outside, the edge that
   * it is beyond: 0 for ab, 1 for bc, 2 for ca.
   */
  int locateOver(Vertex a, Vertex b, Vertex c) {
    double ex = b.x - a.x;
    double ey = b.y - a.y;
    double ez = b.z - a.z;
    double fx = c.x - a.x;
    double fy = c.y - a.y;
    double fz = c.z - a.z;
    // Taking ab out of ac first keeps the point right on a sliver, whose weights are not.
    double edge = square(ex, ey, ez) + Double.MIN_NORMAL;
    double shear = (ex * fx + ey * fy + ez * fz) / edge;
    fx -= shear * ex;
    fy -= shear * ey;
    fz -= shear * ez;
    double along = -a.dot(ex, ey, ez) / edge;
    double weightC =
        -(a.dot(fx, fy, fz) + along * (ex * fx + ey * fy + ez * fz))
            / (square(fx, fy, fz) + Double.MIN_NORMAL);
    double weightB = along - shear * weightC;
    double least = Math.min(1 - weightB - weightC, Math.min(weightB, weightC));
    int beyond = least >= -1e-12 ? -1 : least == weightC ? 0 : least == weightB ? 2 : 1;
    if (least < 0) {
      weightC = Math.max(0, Math.min(1, weightC));
      weightB = Math.max(0, Math.min(1 - weightC, along - shear * weightC));
    }
    startAt(a);
    blend(a, b, weightB);
    blend(a, c, weightC);
    return beyond;
  }

  /** Volumes lose their digits in a flat tetrahedron, but then one of its faces is near enough. */
  private void locateInside(Vertex a, Vertex b, Vertex c, Vertex apex) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int way = 0; way < 5; way++) {
      locateInside(way, a, b, c, apex);
      double miss = Scalars.length(missX, missY, missZ);
      if (miss <= difference.touching) {
        return;
      }
      if (miss < least) {
        least = miss;
        best = way;
      }
    }
    locateInside(best, a, b, c, apex);
  }

  private void locateInside(int way, Vertex a, Vertex b, Vertex c, Vertex apex) {
    if (way > 0) {
      locateOver(way == 1 ? apex : a, way == 2 ? apex : b, way == 3 ? apex : c);
      return;
    }
    double weightA = -volume(apex, b, c);
    double weightB = -volume(apex, c, a);
    double weightC = -volume(apex, a, b);
    double whole = weightA + weightB + weightC + Math.abs(volume(a, b, c)) + Double.MIN_NORMAL;
    startAt(apex);
    blend(apex, a, weightA / whole);
    blend(apex, b, weightB / whole);
    blend(apex, c, weightC / whole);
  }

  private void startAt(Vertex vertex) {
    x = vertex.ax;
    y = vertex.ay;
    z = vertex.az;
    missX = vertex.x;
    missY = vertex.y;
    missZ = vertex.z;
  }

  private void blend(Vertex from, Vertex to, double weight) {
    x += weight * (to.ax - from.ax);
    y += weight * (to.ay - from.ay);
    z += weight * (to.az - from.az);
    missX += weight * (to.x - from.x);
    missY += weight * (to.y - from.y);
    missZ += weight * (to.z - from.z);
  }
}
