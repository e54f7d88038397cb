package io.nearmiss.app.simulate;

import static io.nearmiss.app.simulate.Floor.AISLE_HALF_WIDTH;
import static io.nearmiss.app.simulate.Floor.BLOCK_DEPTH;
import static io.nearmiss.app.simulate.Floor.BLOCK_LENGTH;
import static io.nearmiss.app.simulate.Floor.CHARGER_Y;
import static io.nearmiss.app.simulate.Floor.FOOTPATH_WIDTH;
import static io.nearmiss.app.simulate.Floor.RACK_DEPTH;
import static io.nearmiss.app.simulate.Floor.STREET_HALF_WIDTH;

import io.nearmiss.geometry.Vector3;

/** The scene of a {@link Warehouse}. */
final class WarehouseScene {
  static final double CHARGER_DEPTH = 0.4;
  private static final Vector3 CHARGER = new Vector3(0.8, CHARGER_DEPTH, 0.9);
  private static final Vector3 RACK =
      new Vector3(BLOCK_LENGTH - 2 * STREET_HALF_WIDTH, RACK_DEPTH, 2.6);

  private static final String MODELS_AND_RULES =
      """
      # A warehouse floor with robots, forklifts and people. Lengths are in metres, and z is up.

      max_gap: 2s       # poses further apart than this are not joined
      hysteresis: 0.1   # how far past its threshold a pair must get for an encounter to end
      ~clock_offsets: {"amr-1*": 4s}   # the clocks of these robots are slow

      # The first model whose `match` fits a body's id gives it its shape. A vehicle drives along
      # its own x axis, and its pose is on the floor, so each shape is raised by half its height.
      models:
        amr: &amr
          match: "amr-*"
          class: robot          # what the rules call it
          shape: {type: box, size: [1.1, 0.75, 0.35], position: [0, 0, 0.175]}
          margin: 0.15          # the room it needs at rest
          reaction_time: 100ms  # these two add its stopping distance to the threshold
          deceleration: 4
          hold: 5s              # if it falls silent, it is taken to stand still for this long
          hold_when: still      # but only if it was at rest
          max_speed: 4          # anything faster is a jump in the data, not a motion
      ~    noise: 0.01           # the standard deviation of the positions that it reports

        # A robot under a shelf says so in its poses' `model` column.
        amr-loaded:
          <<: *amr
          match: []
          shape: {type: box, size: [1.1, 1.0, 1.5], position: [0, 0, 0.75]}

        forklift:
          match: "forklift-*"
          shape:
            type: compound
            parts:
              - {type: box, size: [1.4, 1.1, 1.9], position: [-0.6, 0, 0.95]}    # cab
              - {type: box, size: [0.1, 0.8, 2.4], position: [0.15, 0, 1.2]}     # mast
              - {type: box, size: [1.1, 0.12, 0.06], position: [0.75, 0.3, 0.1]}   # forks
              - {type: box, size: [1.1, 0.12, 0.06], position: [0.75, -0.3, 0.1]}
          margin: 0.2
          reaction_time: 200ms
          deceleration: 5
          hold: 5s
          hold_when: still
          max_speed: 6
      ~    noise: NOISE
      ~    heading: travel       # its tag gives no orientation
      ~    carries: [person]     # its driver has a tag too

        person:
          match: "*"
          shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
          max_speed: 6
      ~    noise: NOISE

      # The first rule that fits a pair wins. With none, the threshold starts from the two margins.
      rules:
        - {between: [robot, charger], in: chargers, ignore: true}   # docking is no incident
        - {between: [person, person], ignore: true}
        - {between: [person, rack], ignore: true}                   # picking is their job
        - {between: [person, "*"], near: 0.5, warn: 2s}             # vehicles give people more room
        - {between: ["*", "*"], warn: 1s}                           # warn this long before a contact

      zones:
      """;

  private WarehouseScene() {}

  static String of(Floor floor, double noise) {
    SceneText text = new SceneText(MODELS_AND_RULES, noise);
    double width = floor.columns * BLOCK_LENGTH;
    text.zone(
        "chargers",
        new Vector3(width - 2 * STREET_HALF_WIDTH, 2.6, 1),
        new Vector3(width / 2, CHARGER_Y + 1, 0.4));
    text.add("\nobstacles:\n");
    for (int i = 0; i < floor.chargers(); i++) {
      text.obstacle(
          "charger-" + (i + 1),
          "charger",
          CHARGER,
          new Vector3(Floor.chargerX(i), CHARGER_Y, CHARGER.z() / 2));
    }
    // Three racks to a row of blocks, and one more along the north wall.
    for (int line = 0; line <= 3 * floor.rows; line++) {
      int row = line / 3;
      double y =
          row * BLOCK_DEPTH
              + AISLE_HALF_WIDTH
              + RACK_DEPTH / 2
              + line % 3 * (RACK_DEPTH + FOOTPATH_WIDTH);
      for (int column = 0; column < floor.columns; column++) {
        text.obstacle(
            "rack-" + (line + 1) + "-" + (column + 1),
            "rack",
            RACK,
            new Vector3((column + 0.5) * BLOCK_LENGTH, y, RACK.z() / 2));
      }
    }
    return text.toString();
  }
}
