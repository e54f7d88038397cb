package io.nearmiss.core.space;

import java.util.function.LongConsumer;

/**
 * The square cells over which detection is shared out.
 *
 * <p>The grid wraps round, so that no bounds, however large, touch more than 256 by 256 cells.
 * Distant places, and sites whose names hash alike, may therefore share a cell: a cell brings
 * neighbours together, and says nothing of who they are.
 */
public record Grid(double cellSize) {
  private static final int WRAP = 256;

  /** Gives each cell that the bounds touch, once, and returns how many there are. */
  public int forEachCell(String site, Bounds bounds, LongConsumer cells) {
    long firstColumn = line(bounds.minX());
    long firstRow = line(bounds.minY());
    long columns = count(firstColumn, line(bounds.maxX()));
    long rows = count(firstRow, line(bounds.maxY()));
    for (int column = 0; column < columns; column++) {
      for (int row = 0; row < rows; row++) {
        cells.accept(cell(site, firstColumn + column, firstRow + row));
      }
    }
    return (int) (columns * rows);
  }

  /** Of the cells that two meeting bounds share, the one that checks the pair. */
  public long owner(String site, Bounds one, Bounds other) {
    return cell(
        site, line(Math.max(one.minX(), other.minX())), line(Math.max(one.minY(), other.minY())));
  }

  private long line(double coordinate) {
    return (long) Math.floor(coordinate / cellSize);
  }

  // In doubles, since the lines of huge bounds may lie further apart than a long can say.
  private static long count(long first, long last) {
    return (long) Math.min(WRAP, (double) last - (double) first + 1);
  }

  private static long cell(String site, long column, long row) {
    return ((long) site.hashCode() << 32) | ((column & (WRAP - 1)) * WRAP + (row & (WRAP - 1)));
  }
}
