package io.nearmiss.core.space;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A growing list of rectangles on the floor, searched by place. A few are scanned; a crowd is
 * hashed into tiles by its lower corners, with the odd giant kept aside.
 */
public final class SpatialHash {
  private static final int CROWD = 64;
  private static final int END = -1;
  private static final int[] NONE = {};

  /** minX, minY, maxX and maxY of each. */
  private float[] corners;

  private int size;

  /** The side of a tile. No rectangle in a tile is wider. */
  private double tile;

  private double tilesPerMetre;

  /** The newest rectangle in each hash slot; empty while there is no crowd. */
  private int[] heads = NONE;

  /** For each rectangle, the next in its slot, or the next giant. */
  private int[] next = NONE;

  private int giants = END;
  private int giantCount;

  public SpatialHash(int room) {
    corners = new float[4 * Math.max(1, room)];
  }

  public SpatialHash(SpatialHash original) {
    corners = original.corners.clone();
    size = original.size;
    tile = original.tile;
    tilesPerMetre = original.tilesPerMetre;
    heads = original.heads.clone();
    next = original.next.clone();
    giants = original.giants;
    giantCount = original.giantCount;
  }

  /** An empty list that expects at least as many, and so keeps tiles that served well. */
  public SpatialHash successor(int room) {
    SpatialHash successor = new SpatialHash(room);
    if (size >= CROWD && giantCount <= 2 * Math.sqrt(size)) {
      successor.startTiles(tile, room);
    }
    return successor;
  }

  /** Empties the list, and keeps its room, and its tiles if they served well. */
  public void clear() {
    if (size < CROWD || giantCount > 2 * Math.sqrt(size)) {
      heads = NONE;
      next = NONE;
    }
    Arrays.fill(heads, END);
    giants = END;
    giantCount = 0;
    size = 0;
  }

  /** Takes bounds that are {@link Bounds#coarse}. */
  public void add(Bounds bounds) {
    if (4 * size == corners.length) {
      corners = Arrays.copyOf(corners, 2 * corners.length);
    }
    int at = 4 * size++;
    corners[at] = (float) bounds.minX();
    corners[at + 1] = (float) bounds.minY();
    corners[at + 2] = (float) bounds.maxX();
    corners[at + 3] = (float) bounds.maxY();
    if (size <= next.length) {
      link(size - 1);
    } else if (size >= CROWD) {
      retile();
    }
  }

  /**
   * Tests the index of each rectangle that meets the bounds as seen from above, once, until one
   * passes. Returns whether one did.
   */
  public boolean anyMeeting(Bounds bounds, IntPredicate test) {
    if (heads.length == 0 || tilesUnder(bounds) > size) {
      for (int index = 0; index < size; index++) {
        if (meets(index, bounds) && test.test(index)) {
          return true;
        }
      }
      return false;
    }
    for (int index = giants; index != END; index = next[index]) {
      if (meets(index, bounds) && test.test(index)) {
        return true;
      }
    }
    long lastColumn = line(bounds.maxX());
    long lastRow = line(bounds.maxY());
    for (long column = line(bounds.minX()) - 1; column <= lastColumn; column++) {
      for (long row = line(bounds.minY()) - 1; row <= lastRow; row++) {
        if (anyInTile(column, row, bounds, test)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean anyInTile(long column, long row, Bounds bounds, IntPredicate test) {
    for (int index = heads[slot(column, row)]; index != END; index = next[index]) {
      // Two of the searched tiles may share a slot.
      if (meets(index, bounds)
          && line(corners[4 * index]) == column
          && line(corners[4 * index + 1]) == row
          && test.test(index)) {
        return true;
      }
    }
    return false;
  }

  // Without short cuts: which comparison fails is a coin toss, and a wrong guess costs more.
  @SuppressWarnings("ShortCircuitBoolean")
  private boolean meets(int index, Bounds bounds) {
    int at = 4 * index;
    return corners[at] <= bounds.maxX()
        & corners[at + 1] <= bounds.maxY()
        & corners[at + 2] >= bounds.minX()
        & corners[at + 3] >= bounds.minY();
  }

  private double tilesUnder(Bounds bounds) {
    return ((bounds.maxX() - bounds.minX()) * tilesPerMetre + 2)
        * ((bounds.maxY() - bounds.minY()) * tilesPerMetre + 2);
  }

  /** Sizes the tiles for all but the widest few, and makes room for four times as many. */
  private void retile() {
    double[] widths = new double[size];
    Arrays.setAll(widths, this::width);
    Arrays.sort(widths);
    startTiles(Math.max(1e-3, 1.25 * widths[size - 1 - (int) Math.sqrt(size) / 2]), 4 * size);
    for (int index = 0; index < size; index++) {
      link(index);
    }
  }

  private void startTiles(double side, int room) {
    tile = side;
    tilesPerMetre = 1 / side;
    next = new int[room];
    heads = new int[2 * Integer.highestOneBit(room)];
    Arrays.fill(heads, END);
    giants = END;
    giantCount = 0;
  }

  private void link(int index) {
    // The margin keeps rounding from carrying a far corner two tiles on.
    if (width(index) > 0.99 * tile) {
      next[index] = giants;
      giants = index;
      giantCount++;
    } else {
      int slot = slot(line(corners[4 * index]), line(corners[4 * index + 1]));
      next[index] = heads[slot];
      heads[slot] = index;
    }
  }

  private double width(int index) {
    int at = 4 * index;
    return Math.max(
        (double) corners[at + 2] - corners[at], (double) corners[at + 3] - corners[at + 1]);
  }

  private long line(double coordinate) {
    return (long) Math.floor(coordinate * tilesPerMetre);
  }

  private int slot(long column, long row) {
    return (int) (((column * 0x9E3779B97F4A7C15L) >>> 40) + row) & (heads.length - 1);
  }
}
