package io.nearmiss.geometry;

import io.nearmiss.geometry.MinkowskiDifference.Vertex;

/**
 * Up to four vertices of a difference, and their point v that is nearest to the origin.
 *
 * <p>A new vertex is always part of the next nearest feature, so only features that hold it are
 * tried. v comes from cross products rather than from weights, which keeps its direction accurate
 * however short it is.
 */
final class Simplex {
  /** An origin this near to being over a triangle is over it: a face gives the truer direction. */
  private static final double ON_EDGE = 1e-12;

  private final MinkowskiDifference difference;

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

  private double nearestEdge;

  Simplex(MinkowskiDifference difference) {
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
    double slack = ON_EDGE * area;
    if (weightB > -slack && weightC > -slack) {
      if (weightB + weightC > area + slack) {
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

  /** Six times the signed volume between the origin and a triangle. */
  static double volume(Vertex a, Vertex b, Vertex c) {
    return triple(a, b.x - a.x, b.y - a.y, b.z - a.z, c.x - a.x, c.y - a.y, c.z - a.z);
  }

  private static double triple(
      Vertex a, double ex, double ey, double ez, double fx, double fy, double fz) {
    return a.dot(ey * fz - ez * fy, ez * fx - ex * fz, ex * fy - ey * fx);
  }
}
