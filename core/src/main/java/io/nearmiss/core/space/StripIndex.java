package io.nearmiss.core.space;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A growing list of rectangles on the floor, searched by place. The floor is cut into strips along
 * each axis, which wrap round, and each strip has a bit for every rectangle that touches it. A
 * search ands the two axes, so it passes over 64 rectangles at a time, whatever their mix of sizes.
 */
public final class StripIndex {
  private static final int STRIPS = 32;

  /** A strip is this many typical rectangles wide. */
  private static final double STRIP_WIDTH = 1.5;

  /** Fewer rectangles than this are scanned. */
  private static final int MANY = 24;

  private static final double LEAST_WIDTH = 1e-3;
  private static final long[] NONE = {};

  /** minX, minY, maxX and maxY of each. */
  private float[] corners;

  private int size;

  /** Each strip's words: those of the strips along x, then those along y. Empty for a few. */
  private long[] bits = NONE;

  private int wordsPerStrip;
  private double stripsPerMetre;

  public StripIndex(int room) {
    corners = new float[4 * Math.max(1, room)];
  }

  public StripIndex(StripIndex original) {
    corners = original.corners.clone();
    size = original.size;
    bits = original.bits.clone();
    wordsPerStrip = original.wordsPerStrip;
    stripsPerMetre = original.stripsPerMetre;
  }

  /** An empty list with strips that would suit this one's rectangles. */
  public StripIndex successor(int room) {
    StripIndex successor = new StripIndex(room);
    if (size >= MANY) {
      successor.startStrips(suitableStrip(), room);
    }
    return successor;
  }

  /** Empties the list and keeps its room, with strips that would have suited its rectangles. */
  public void clear() {
    if (size >= MANY) {
      stripsPerMetre = 1 / suitableStrip();
    }
    Arrays.fill(bits, 0);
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
    if (size <= Long.SIZE * wordsPerStrip) {
      mark(size - 1);
    } else if (size >= MANY) {
      startStrips(suitableStrip(), size + size / 2);
      for (int index = 0; index < size; index++) {
        mark(index);
      }
    }
  }

  /**
   * Tests the index of each rectangle that meets the bounds as seen from above, once, until one
   * passes. Returns whether one did.
   */
  public boolean anyMeeting(Bounds bounds, IntPredicate test) {
    if (wordsPerStrip == 0) {
      for (int index = 0; index < size; index++) {
        if (meets(index, bounds) && test.test(index)) {
          return true;
        }
      }
      return false;
    }
    long firstColumn = line(bounds.minX());
    long firstRow = line(bounds.minY());
    int columns = count(firstColumn, line(bounds.maxX()));
    int rows = count(firstRow, line(bounds.maxY()));
    for (int word = 0; Long.SIZE * word < size; word++) {
      long near = touching(0, firstColumn, columns, word) & touching(STRIPS, firstRow, rows, word);
      for (; near != 0; near &= near - 1) {
        int index = Long.SIZE * word + Long.numberOfTrailingZeros(near);
        if (meets(index, bounds) && test.test(index)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Reads through the index in order, which brings it into the cache. The result means nothing. */
  public long prefetch() {
    long sum = 0;
    for (int at = 0; at < bits.length; at += 8) {
      sum += bits[at];
    }
    for (int at = 0; at < 4 * size; at += 16) {
      sum += Float.floatToRawIntBits(corners[at]);
    }
    return sum;
  }

  /** Which of one word's rectangles touch any of a run of strips. */
  private long touching(int axis, long first, int count, int word) {
    long any = 0;
    for (long line = first, left = count; left > 0; line++, left--) {
      any |= bits[wordsOf(axis, line) + word];
    }
    return any;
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

  /** Goes by the geometric mean of some widths, which the odd giant hardly moves. */
  private double suitableStrip() {
    double product = 1;
    for (int sample = 0; sample < 8; sample++) {
      int at = 4 * (sample * size / 8);
      product *= Math.min(1e30, Math.max(LEAST_WIDTH, (double) corners[at + 2] - corners[at]));
    }
    return STRIP_WIDTH * Math.sqrt(Math.sqrt(Math.sqrt(product)));
  }

  private void startStrips(double width, int room) {
    stripsPerMetre = 1 / width;
    wordsPerStrip = (room + Long.SIZE - 1) / Long.SIZE;
    bits = new long[2 * STRIPS * wordsPerStrip];
  }

  private void mark(int index) {
    mark(index, 0, corners[4 * index], corners[4 * index + 2]);
    mark(index, STRIPS, corners[4 * index + 1], corners[4 * index + 3]);
  }

  private void mark(int index, int axis, double from, double to) {
    long first = line(from);
    for (long line = first, left = count(first, line(to)); left > 0; line++, left--) {
      bits[wordsOf(axis, line) + index / Long.SIZE] |= 1L << (index % Long.SIZE);
    }
  }

  private int wordsOf(int axis, long line) {
    return (axis + ((int) line & (STRIPS - 1))) * wordsPerStrip;
  }

  private long line(double coordinate) {
    return (long) Math.floor(coordinate * stripsPerMetre);
  }

  // In doubles, since the lines of huge bounds may lie further apart than a long can say.
  private static int count(long first, long last) {
    return (int) Math.min(STRIPS, (double) last - (double) first + 1);
  }
}
