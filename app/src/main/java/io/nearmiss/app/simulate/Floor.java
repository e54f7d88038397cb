package io.nearmiss.app.simulate;

import io.nearmiss.app.simulate.Lane.Crossing;
import io.nearmiss.app.simulate.Lane.Junction;
import java.util.ArrayList;
import java.util.List;

/**
 * The warehouse's plan: a grid of blocks, each of three racks with two footpaths between them.
 * Vehicles drive round the blocks, in aisles (east-west) and streets (north-south) that are one-way
 * by turns. With an odd number of blocks each way, every lane leads to every other.
 */
final class Floor {
  static final double BLOCK_LENGTH = 30;
  static final double AISLE_HALF_WIDTH = 1.6;
  static final double STREET_HALF_WIDTH = 2.9;
  static final double RACK_DEPTH = 2;
  static final double FOOTPATH_WIDTH = 1.7;
  static final double BLOCK_DEPTH = 2 * AISLE_HALF_WIDTH + 3 * RACK_DEPTH + 2 * FOOTPATH_WIDTH;

  /** From an aisle's centre line to that of the nearest footpath. */
  private static final double FOOTPATH_OFFSET = AISLE_HALF_WIDTH + RACK_DEPTH + FOOTPATH_WIDTH / 2;

  private static final double BODIES_PER_BLOCK = 6;
  private static final int CHARGERS_PER_BLOCK = 3;

  /** The chargers stand in a row south of the first aisle. */
  static final double CHARGER_Y = -4;

  final int columns;
  final int rows;
  final List<Lane> aisles = new ArrayList<>();

  /** Row by row, from the west. */
  final List<Lane> streets = new ArrayList<>();

  Floor(int bodies) {
    double blocks = bodies / BODIES_PER_BLOCK;
    rows = (int) Math.sqrt(blocks * 1.4) | 1;
    columns = Math.max(3, (int) Math.ceil(blocks / rows) | 1);
    Junction[][] junctions = new Junction[rows + 1][columns + 1];
    for (int row = 0; row <= rows; row++) {
      for (int column = 0; column <= columns; column++) {
        Junction here = new Junction(column * BLOCK_LENGTH, row * BLOCK_DEPTH);
        junctions[row][column] = here;
        if (column > 0) {
          aisles.add(join(junctions[row][column - 1], here, row % 2 == 0));
        }
        if (row > 0) {
          streets.add(
              join(
                  junctions[row - 1][column],
                  here,
                  column % 2 == 1,
                  FOOTPATH_OFFSET,
                  BLOCK_DEPTH - FOOTPATH_OFFSET));
        }
      }
    }
  }

  private static Lane join(Junction first, Junction second, boolean forwards, double... crossings) {
    Junction start = forwards ? first : second;
    Lane lane = new Lane(start, forwards ? second : first, crossings);
    start.exits.add(lane);
    return lane;
  }

  /** People walk east on a row's southern footpath, and west on its northern one. */
  static double footpathY(int row, boolean eastwards) {
    return row * BLOCK_DEPTH + (eastwards ? FOOTPATH_OFFSET : BLOCK_DEPTH - FOOTPATH_OFFSET);
  }

  Crossing crossing(int row, int street, boolean eastwards) {
    Lane lane = streets.get(row * (columns + 1) + street);
    return lane.crossings[eastwards == (lane.dy > 0) ? 0 : 1];
  }

  int chargers() {
    return columns * CHARGERS_PER_BLOCK;
  }

  static double chargerX(int charger) {
    int block = charger / CHARGERS_PER_BLOCK;
    return (block + 0.5) * BLOCK_LENGTH + (charger % CHARGERS_PER_BLOCK - 1) * 2;
  }
}
