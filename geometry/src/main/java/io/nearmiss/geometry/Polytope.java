package io.nearmiss.geometry;

import io.nearmiss.geometry.MinkowskiDifference.Vertex;
import java.util.Arrays;

/**
 * A growing convex polytope of triangles inside a difference.
 *
 * <p>Whether a face sees a new vertex is decided exactly, so the polytope stays convex and closed
 * however many of its points are coplanar. Edge k of face f is numbered {@code 4 f + k}, and runs
 * from the face's corner k to its next. Faces are never reused, so a new one's number is highest.
 */
final class Polytope {
  /** More than the error of a height above a face's plane, as a share of the scale. */
  private static final double HEIGHT_ERROR = 1e-12;

  /** The square of the sine below which a cross product in doubles loses too many digits. */
  private static final double SLIVER = 1e-4;

  private static final int REMOVED = 3;
  private static final int[] TETRAHEDRON_TWINS = {
    4, 8, 12, -1, 0, 14, 9, -1, 1, 6, 13, -1, 2, 10, 5
  };

  private final MinkowskiDifference difference;
  private final Lattice lattice = new Lattice();

  /** For each edge, the vertex it starts at; a face's spare slot is 1 once it is removed. */
  private int[] corners = {};

  /** For each edge, the same edge in the neighbouring face. */
  private int[] twins = {};

  /** For each face, its outward unit normal and then its plane's offset from the origin. */
  private double[] planes = {};

  private int[] pending = {};
  private int[] faceFromVertex = {};
  private int faceCount;
  private double heightError;

  Polytope(MinkowskiDifference difference) {
    this.difference = difference;
  }

  /** Starts from four vertices that enclose some volume. */
  void start(int a, int b, int c, int d) {
    lattice.fit(difference.scale);
    heightError = HEIGHT_ERROR * difference.scale;
    lattice.snap(difference.vertex(a));
    lattice.snap(difference.vertex(b));
    lattice.snap(difference.vertex(c));
    lattice.snap(difference.vertex(d));
    faceCount = 0;
    addFace(a, b, c);
    if (sees(0, difference.vertex(d))) {
      int swapped = b;
      b = c;
      c = swapped;
      faceCount = 0;
      addFace(a, b, c);
    }
    addFace(b, a, d);
    addFace(c, b, d);
    addFace(a, c, d);
    System.arraycopy(TETRAHEDRON_TWINS, 0, twins, 0, TETRAHEDRON_TWINS.length);
  }

  /** Takes in a vertex that lies clearly beyond the given face. */
  void expand(int face, int apex) {
    Vertex vertex = difference.vertex(apex);
    lattice.snap(vertex);
    if (apex >= faceFromVertex.length) {
      faceFromVertex = new int[2 * apex];
    }
    int firstNew = faceCount;
    int waiting = 0;
    pending[waiting++] = face;
    corners[4 * face + REMOVED] = 1;
    while (waiting > 0) {
      int removed = pending[--waiting];
      for (int edge = 4 * removed; edge < 4 * removed + 3; edge++) {
        int twin = twins[edge];
        int neighbour = twin >> 2;
        if (isRemoved(neighbour)) {
          continue;
        }
        if (sees(neighbour, vertex)) {
          corners[4 * neighbour + REMOVED] = 1;
          pending[waiting++] = neighbour;
        } else {
          int added = addFace(corners[edge], corners[twin], apex);
          join(4 * added, twin);
          faceFromVertex[corners[edge]] = added;
        }
      }
    }
    for (int added = firstNew; added < faceCount; added++) {
      join(4 * added + 1, 4 * faceFromVertex[corners[4 * added + 1]] + 2);
    }
  }

  int faceCount() {
    return faceCount;
  }

  boolean isRemoved(int face) {
    return corners[4 * face + REMOVED] != 0;
  }

  Vertex corner(int face, int corner) {
    return difference.vertex(corners[4 * face + corner]);
  }

  int neighbour(int face, int edge) {
    return twins[4 * face + edge] >> 2;
  }

  double normal(int face, int axis) {
    return planes[4 * face + axis];
  }

  /** How far the origin lies inside the face's plane. */
  double offset(int face) {
    return planes[4 * face + 3];
  }

  private boolean sees(int face, Vertex vertex) {
    double height = vertex.dot(normal(face, 0), normal(face, 1), normal(face, 2)) - offset(face);
    if (Math.abs(height) > heightError) {
      return height > 0;
    }
    return lattice.isAbove(corner(face, 0), corner(face, 1), corner(face, 2), vertex);
  }

  private void join(int edge, int twin) {
    twins[edge] = twin;
    twins[twin] = edge;
  }

  private int addFace(int indexA, int indexB, int indexC) {
    int at = 4 * faceCount;
    if (at == corners.length) {
      grow();
    }
    corners[at] = indexA;
    corners[at + 1] = indexB;
    corners[at + 2] = indexC;
    corners[at + REMOVED] = 0;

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
    double square = Scalars.square(nx, ny, nz);
    if (square < SLIVER * Scalars.square(ex, ey, ez) * Scalars.square(fx, fy, fz)) {
      nx = lattice.minor(ey, fz, ez, fy);
      ny = lattice.minor(ez, fx, ex, fz);
      nz = lattice.minor(ex, fy, ey, fx);
      square = Scalars.square(nx, ny, nz);
    }
    double scale = 1 / Math.sqrt(square);
    planes[at] = scale * nx;
    planes[at + 1] = scale * ny;
    planes[at + 2] = scale * nz;
    planes[at + 3] = scale * a.dot(nx, ny, nz);
    return faceCount++;
  }

  private void grow() {
    int faces = Math.max(32, 2 * faceCount);
    corners = Arrays.copyOf(corners, 4 * faces);
    twins = Arrays.copyOf(twins, 4 * faces);
    planes = Arrays.copyOf(planes, 4 * faces);
    pending = Arrays.copyOf(pending, faces);
  }
}
