package io.nearmiss.core.volume;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * The occupied cells of a map, as squares. The corner of its first cell is the origin.
 *
 * @param rows from y = 0 upwards, each with a bit set for an occupied cell
 * @param resolution a cell's side in metres
 */
public record OccupancyGrid(int width, List<BitSet> rows, double resolution) {
  /** Occupied cells of one row, from {@code start} to before {@code end}. */
  private record Run(int start, int end) {}

  /** How many corners the outline has, found without making it. */
  public long corners() {
    long corners = 0;
    for (int line = 0; line <= rows.size(); line++) {
      corners += 2L * edgesOn(line).size();
    }
    return corners;
  }

  /** The occupied cells or, if inverted, all the rest of the plane. */
  public Region region(boolean inverted) {
    return new Region(outline(), inverted ? freeRectangles() : rectangles(rows, 0), inverted);
  }

  /** With a border of free cells all round the map. */
  private List<Ring> freeRectangles() {
    List<BitSet> free = new ArrayList<>();
    for (int y = -1; y <= rows.size(); y++) {
      BitSet cells = new BitSet();
      cells.set(0, width + 2);
      runsOf(row(y)).forEach(run -> cells.clear(run.start() + 1, run.end() + 1));
      free.add(cells);
    }
    return rectangles(free, -1);
  }

  /** Each run of cells grows upwards for as long as the rows above repeat it. */
  private List<Ring> rectangles(List<BitSet> cells, int offset) {
    List<Ring> rectangles = new ArrayList<>();
    Map<Run, Integer> firstRows = Map.of();
    for (int y = 0; y <= cells.size(); y++) {
      Map<Run, Integer> goingOn = new LinkedHashMap<>();
      for (Run run : y < cells.size() ? runsOf(cells.get(y)) : List.<Run>of()) {
        goingOn.put(run, firstRows.getOrDefault(run, y));
      }
      for (Map.Entry<Run, Integer> below : firstRows.entrySet()) {
        Run run = below.getKey();
        if (!goingOn.containsKey(run)) {
          rectangles.add(
              Ring.rectangle(
                  (run.start() + offset) * resolution,
                  (below.getValue() + offset) * resolution,
                  (run.end() + offset) * resolution,
                  (y + offset) * resolution));
        }
      }
      firstRows = goingOn;
    }
    return rectangles;
  }

  /**
   * Every corner ends one level edge and one upright edge. Corners 2k and 2k + 1 share a level
   * edge, and the corners of a column pair off from the bottom into upright ones.
   */
  private List<Ring> outline() {
    int count = Math.toIntExact(corners());
    int[] xs = new int[count];
    int[] ys = new int[count];
    int[] partner = new int[count];
    Map<Integer, Integer> unpairedByColumn = new HashMap<>();
    int corner = 0;
    for (int line = 0; line <= rows.size(); line++) {
      for (Run edge : edgesOn(line)) {
        for (int x : new int[] {edge.start(), edge.end()}) {
          xs[corner] = x;
          ys[corner] = line;
          Integer below = unpairedByColumn.remove(x);
          if (below == null) {
            unpairedByColumn.put(x, corner);
          } else {
            partner[corner] = below;
            partner[below] = corner;
          }
          corner++;
        }
      }
    }
    return trace(xs, ys, partner);
  }

  private List<Ring> trace(int[] xs, int[] ys, int[] partner) {
    List<Ring> rings = new ArrayList<>();
    BitSet traced = new BitSet();
    for (int first = 0; first < xs.length; first = traced.nextClearBit(first)) {
      DoubleStream.Builder ring = DoubleStream.builder();
      for (int corner = first; !traced.get(corner); corner = partner[corner ^ 1]) {
        for (int end : new int[] {corner, corner ^ 1}) {
          ring.add(xs[end] * resolution).add(ys[end] * resolution);
          traced.set(end);
        }
      }
      rings.add(new Ring(ring.build().toArray()));
    }
    return rings;
  }

  /** Where a row differs from the one below it. */
  private List<Run> edgesOn(int line) {
    BitSet changes = (BitSet) row(line).clone();
    changes.xor(row(line - 1));
    return runsOf(changes);
  }

  private BitSet row(int y) {
    return y >= 0 && y < rows.size() ? rows.get(y) : new BitSet();
  }

  private static List<Run> runsOf(BitSet cells) {
    List<Run> runs = new ArrayList<>();
    for (int start = cells.nextSetBit(0); start >= 0; ) {
      int end = cells.nextClearBit(start);
      runs.add(new Run(start, end));
      start = cells.nextSetBit(end);
    }
    return runs;
  }
}
