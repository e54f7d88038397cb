package io.nearmiss.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the farthest of many points along a direction by looking at only a few.
 *
 * <p>Directions are sorted into the cells of a grid on each face of a cube, and a cell lists the
 * points that can be farthest along one of its directions. A point is left out only if a listed one
 * is at least as far along all four corners of the cell, and so along everything between them.
 * Unlike hill climbing this needs no mesh, so flat, repeated and coplanar points need no care.
 */
final class SupportTable {
  private static final int FACES = 6;
  private static final int CELLS_PER_POINT = 4;
  private static final int MOST_CELLS_ACROSS = 64;

  private final double[] xyz;
  private final int across;
  private final double halfAcross;

  /** Cell c lists {@code listed[starts[c]]} up to {@code listed[starts[c + 1]]}: offsets in xyz. */
  private final int[] starts;

  private final int[] listed;

  SupportTable(List<Vector3> points) {
    xyz = new double[3 * points.size()];
    for (int i = 0; i < points.size(); i++) {
      xyz[3 * i] = points.get(i).x();
      xyz[3 * i + 1] = points.get(i).y();
      xyz[3 * i + 2] = points.get(i).z();
    }
    int cellsAcross = 1;
    while (FACES * cellsAcross * cellsAcross < CELLS_PER_POINT * points.size()
        && cellsAcross < MOST_CELLS_ACROSS) {
      cellsAcross *= 2;
    }
    across = cellsAcross;
    // Just under half, so that a direction on the far edge of a face falls in its last cell.
    halfAcross = across * (0.5 - 0x1p-52);

    int[][] cells = new int[FACES * across * across][];
    int[] all = IntStream.range(0, points.size()).map(i -> 3 * i).toArray();
    for (int face = 0; face < FACES; face++) {
      fill(cells, face, 0, 0, across, all);
    }
    starts = new int[cells.length + 1];
    for (int cell = 0; cell < cells.length; cell++) {
      starts[cell + 1] = starts[cell] + cells[cell].length;
    }
    listed = new int[starts[cells.length]];
    for (int cell = 0; cell < cells.length; cell++) {
      System.arraycopy(cells[cell], 0, listed, starts[cell], cells[cell].length);
    }
  }

  void support(double dx, double dy, double dz, double[] out) {
    int best = farthest(dx, dy, dz);
    out[0] = xyz[best];
    out[1] = xyz[best + 1];
    out[2] = xyz[best + 2];
  }

  double extent(double dx, double dy, double dz) {
    return along(farthest(dx, dy, dz), dx, dy, dz);
  }

  private int farthest(double dx, double dy, double dz) {
    double sizeX = Math.abs(dx);
    double sizeY = Math.abs(dy);
    double sizeZ = Math.abs(dz);
    int cell;
    if (sizeX >= sizeY && sizeX >= sizeZ) {
      cell = cell(0, dx, dy, dz);
    } else if (sizeY >= sizeZ) {
      cell = cell(2, dy, dz, dx);
    } else {
      cell = cell(4, dz, dx, dy);
    }
    int best = 0;
    double most = Double.NEGATIVE_INFINITY;
    for (int i = starts[cell], end = starts[cell + 1]; i < end; i++) {
      double along = along(listed[i], dx, dy, dz);
      if (along > most) {
        most = along;
        best = listed[i];
      }
    }
    return best;
  }

  private int cell(int positiveFace, double major, double u, double v) {
    int face = positiveFace + (int) (Double.doubleToRawLongBits(major) >>> 63);
    double size = Math.abs(major);
    int row = (int) ((u / size + 1) * halfAcross);
    int column = (int) ((v / size + 1) * halfAcross);
    return (face * across + row) * across + column;
  }

  private double along(int point, double dx, double dy, double dz) {
    return xyz[point] * dx + xyz[point + 1] * dy + xyz[point + 2] * dz;
  }

  /** Fills a square of cells by quarters, each of which starts from what its parent kept. */
  private void fill(int[][] cells, int face, int row, int column, int span, int[] candidates) {
    int[] kept = contenders(face, row, column, span, candidates);
    if (span == 1) {
      cells[(face * across + row) * across + column] = kept;
      return;
    }
    int half = span / 2;
    for (int quarter = 0; quarter < 4; quarter++) {
      fill(cells, face, row + half * (quarter / 2), column + half * (quarter % 2), half, kept);
    }
  }

  private int[] contenders(int face, int row, int column, int span, int[] candidates) {
    int count = candidates.length;
    double[] heights = new double[4 * count];
    int[] winners = new int[4];
    for (int corner = 0; corner < 4; corner++) {
      double[] direction = new double[3];
      direction[face / 2] = face % 2 == 0 ? 1 : -1;
      direction[(face / 2 + 1) % 3] = 2.0 * (row + span * (corner >> 1)) / across - 1;
      direction[(face / 2 + 2) % 3] = 2.0 * (column + span * (corner & 1)) / across - 1;
      for (int i = 0; i < count; i++) {
        heights[4 * i + corner] = along(candidates[i], direction[0], direction[1], direction[2]);
        if (heights[4 * i + corner] > heights[4 * winners[corner] + corner]) {
          winners[corner] = i;
        }
      }
    }
    int[] kept = new int[count];
    int size = 0;
    for (int i = 0; i < count; i++) {
      boolean wins = false;
      boolean beaten = false;
      for (int winner : winners) {
        wins |= winner == i;
        beaten |= isNowhereLower(heights, winner, i);
      }
      if (wins || !beaten) {
        kept[size++] = candidates[i];
      }
    }
    return Arrays.copyOf(kept, size);
  }

  private static boolean isNowhereLower(double[] heights, int point, int other) {
    for (int corner = 0; corner < 4; corner++) {
      if (heights[4 * point + corner] < heights[4 * other + corner]) {
        return false;
      }
    }
    return true;
  }
}
