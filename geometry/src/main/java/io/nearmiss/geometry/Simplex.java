package io.nearmiss.geometry;

import io.nearmiss.geometry.Difference.Vertex;

/**
 * Up to four vertices of a difference, and their point v that is nearest to the origin.
 *
 * <p>A new vertex is always part of the next nearest feature, so only features that hold it are
 * tried. v comes from cross products rather than from weights, which keeps its direction accurate
 * however short it is.
 */
final class Simplex {
  private final Difference difference;

  int size;
  int first;
  int second;
  int third;
  int fourth;

  double vx;
  double vy;
  double vz;

  /** The square of v's length. */
  double square;

  // The point of A that goes with v, once locateWitness has run.
  double ax;
  double ay;
  double az;

  private double nearestEdge;

  Simplex(Difference difference) {
    this.difference = difference;
  }

  void start(int index) {
    Vertex vertex = difference.vertex(index);
    keep(1, index, index, index, vertex.x, vertex.y, vertex.z);
  }

  /** Takes in a vertex, and drops those no longer needed. Four are left if they hold the origin. */
  void add(int index) {
    nearestEdge = Double.POSITIVE_INFINITY;
    if (size == 1) {
      tryEdge(index, first);
    } else if (size == 2) {
      tryTriangle(index, first, second);
    } else {
      tryTetrahedron(index, first, second, third);
    }
  }

  private void tryEdge(int indexA, int indexB) {
    Vertex a = difference.vertex(indexA);
    Vertex b = difference.vertex(indexB);
    double ex = b.x - a.x;
    double ey = b.y - a.y;
    double ez = b.z - a.z;
    int size = 2;
    double x;
    double y;
    double z;
    if (a.dot(ex, ey, ez) >= 0) {
      size = 1;
      x = a.x;
      y = a.y;
      z = a.z;
    } else if (b.dot(ex, ey, ez) <= 0) {
      size = 1;
      indexA = indexB;
      x = b.x;
      y = b.y;
      z = b.z;
    } else {
      double scale = 1 / Scalars.square(ex, ey, ez);
      double mx = a.y * ez - a.z * ey;
      double my = a.z * ex - a.x * ez;
      double mz = a.x * ey - a.y * ex;
      x = (ey * mz - ez * my) * scale;
      y = (ez * mx - ex * mz) * scale;
      z = (ex * my - ey * mx) * scale;
    }
    if (Scalars.square(x, y, z) < nearestEdge) {
      keep(size, indexA, indexB, indexB, x, y, z);
      nearestEdge = square;
    }
  }

  /** Returns whether the origin lies over the triangle's inside. */
  private boolean tryTriangle(int indexA, int indexB, int indexC) {
    Vertex a = difference.vertex(indexA);
    Vertex b = difference.vertex(indexB);
    Vertex c = difference.vertex(indexC);
    double ex = b.x - a.x;
    double ey = b.y - a.y;
    double ez = b.z - a.z;
    double fx = c.x - a.x;
    double fy = c.y - a.y;
    double fz = c.z - a.z;
    double nx = ey * fz - ez * fy;
    double ny = ez * fx - ex * fz;
    double nz = ex * fy - ey * fx;
    double area = Scalars.square(nx, ny, nz);
    double weightB = -triple(a, fx, fy, fz, nx, ny, nz);
    double weightC = triple(a, ex, ey, ez, nx, ny, nz);
    if (weightB > 0 && weightC > 0) {
      if (weightB + weightC > area) {
        return false;
      }
      double scale = a.dot(nx, ny, nz) / area;
      // Wound so that the normal points away from the origin.
      boolean away = scale >= 0;
      keep(
          3,
          indexA,
          away ? indexB : indexC,
          away ? indexC : indexB,
          scale * nx,
          scale * ny,
          scale * nz);
      return true;
    }
    if (weightC <= 0) {
      tryEdge(indexA, indexB);
    }
    if (weightB <= 0) {
      tryEdge(indexA, indexC);
    }
    return false;
  }

  private void tryTetrahedron(int apex, int indexB, int indexC, int indexD) {
    Vertex a = difference.vertex(apex);
    Vertex b = difference.vertex(indexB);
    Vertex c = difference.vertex(indexC);
    Vertex d = difference.vertex(indexD);
    int outside =
        (volume(a, b, c) > 0 ? 1 : 0)
            | (volume(a, c, d) > 0 ? 2 : 0)
            | (volume(a, d, b) > 0 ? 4 : 0);
    if (outside == 0) {
      size = 4;
      fourth = apex;
      return;
    }
    for (; outside != 0; outside &= outside - 1) {
      int face = outside & -outside;
      int from = face == 1 ? indexB : face == 2 ? indexC : indexD;
      int to = face == 1 ? indexC : face == 2 ? indexD : indexB;
      if (tryTriangle(apex, from, to)) {
        return;
      }
    }
  }

  private void keep(int size, int first, int second, int third, double x, double y, double z) {
    this.size = size;
    this.first = first;
    this.second = second;
    this.third = third;
    vx = x;
    vy = y;
    vz = z;
    square = Scalars.square(x, y, z);
  }

  /** Finds the point of A that goes with v, or with the origin if the simplex holds it. */
  void locateWitness() {
    Vertex a = difference.vertex(first);
    Vertex b = difference.vertex(second);
    Vertex c = difference.vertex(third);
    ax = a.ax;
    ay = a.ay;
    az = a.az;
    if (size == 2) {
      double ex = b.x - a.x;
      double ey = b.y - a.y;
      double ez = b.z - a.z;
      moveWitness(a, b, -a.dot(ex, ey, ez) / Scalars.square(ex, ey, ez));
    } else if (size == 3) {
      locateOver(a, b, c);
    } else if (size == 4) {
      // The origin lies between the apex and the point of the base that is straight behind it.
      Vertex apex = difference.vertex(fourth);
      double weightA = -volume(apex, b, c);
      double weightB = -volume(apex, c, a);
      double weightC = -volume(apex, a, b);
      double whole = weightA + weightB + weightC + Math.abs(volume(a, b, c)) + Double.MIN_NORMAL;
      ax = apex.ax;
      ay = apex.ay;
      az = apex.az;
      moveWitness(apex, a, weightA / whole);
      moveWitness(apex, b, weightB / whole);
      moveWitness(apex, c, weightC / whole);
    }
  }

  /**
   * Finds the point of A that goes with the origin's foot on a triangle. Returns -1, or if the foot
   * is outside, the edge that it is beyond: 0 for ab, 1 for bc, 2 for ca.
   */
  int locateOver(Vertex a, Vertex b, Vertex c) {
    double ex = b.x - a.x;
    double ey = b.y - a.y;
    double ez = b.z - a.z;
    double fx = c.x - a.x;
    double fy = c.y - a.y;
    double fz = c.z - a.z;
    // Taking ab out of ac first keeps the point right on a sliver, whose weights are not.
    double edge = Scalars.square(ex, ey, ez);
    double shear = (ex * fx + ey * fy + ez * fz) / edge;
    fx -= shear * ex;
    fy -= shear * ey;
    fz -= shear * ez;
    double along = -a.dot(ex, ey, ez) / edge;
    double weightC =
        -(a.dot(fx, fy, fz) + along * (ex * fx + ey * fy + ez * fz))
            / (Scalars.square(fx, fy, fz) + Double.MIN_NORMAL);
    double weightB = along - shear * weightC;
    double least = Math.min(1 - weightB - weightC, Math.min(weightB, weightC));
    int beyond = least >= -1e-12 ? -1 : least == weightC ? 0 : least == weightB ? 2 : 1;
    if (least < 0) {
      weightC = Math.max(0, Math.min(1, weightC));
      weightB = Math.max(0, Math.min(1 - weightC, along - shear * weightC));
    }
    ax = a.ax;
    ay = a.ay;
    az = a.az;
    moveWitness(a, b, weightB);
    moveWitness(a, c, weightC);
    return beyond;
  }

  private void moveWitness(Vertex from, Vertex to, double weight) {
    ax += weight * (to.ax - from.ax);
    ay += weight * (to.ay - from.ay);
    az += weight * (to.az - from.az);
  }

  /** Six times the signed volume between the origin and a triangle. */
  static double volume(Vertex a, Vertex b, Vertex c) {
    return triple(a, b.x - a.x, b.y - a.y, b.z - a.z, c.x - a.x, c.y - a.y, c.z - a.z);
  }

  private static double triple(
      Vertex a, double ex, double ey, double ez, double fx, double fy, double fz) {
    return a.dot(ey * fz - ez * fy, ez * fx - ex * fz, ex * fy - ey * fx);
  }
}
