package io.nearmiss.app.simulate;

import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** Delivery drones, in as many {@link DronePort}s side by side as they need. */
final class Airspace implements World {
  private static final Vector3 MAST = new Vector3(1.5, 1.5, 45);

  private static final String MODELS_AND_RULES =
      """
      # Delivery drones that fly crossing routes from launch pads. Lengths are in metres; z is height.

      max_gap: 2s       # poses further apart than this are not joined
      hysteresis: 0.5   # how far past its limits a pair must get for an encounter to end

      models:
        drone:
          match: "drone-*"
          shape: {type: cylinder, radius: 0.45, length: 0.25}   # the disc that the rotors sweep
          margin: 5       # kept from anything that no rule is about, such as a mast
          max_speed: 30   # anything faster is a jump in the data, not a motion
      ~    noise: NOISE    # the standard deviation of the positions that it reports

      # The first rule that fits a pair wins.
      rules:
        - {between: [drone, pad], ignore: true}   # landing is no incident
        # Two drones are near when they are within both limits at once. The limits stay upright
        # however the drones lean. A warning comes when they would be near within 5 s.
        - between: [drone, drone]
          near: &limits {horizontal: 10, vertical: 3}
          warn: {ahead: 5s, within: *limits}

      obstacles:
      """;

  private final List<DronePort> ports = new ArrayList<>();

  Airspace(int size, SplittableRandom random) {
    int count = (size + DronePort.DRONES - 1) / DronePort.DRONES;
    int across = (int) Math.ceil(Math.sqrt(count));
    for (int i = 0; i < count; i++) {
      int row = i / across;
      int before = i * DronePort.DRONES;
      Vector3 centre = new Vector3(i % across * DronePort.WIDTH, row * DronePort.DEPTH, 0);
      ports.add(
          new DronePort(centre, before + 1, Math.min(DronePort.DRONES, size - before), random));
    }
  }

  @Override
  public List<SimulatedBody> bodies() {
    return ports.stream().<SimulatedBody>flatMap(port -> port.drones().stream()).toList();
  }

  @Override
  public String scene(double noise) {
    SceneText text = new SceneText(MODELS_AND_RULES, noise);
    for (int i = 0; i < ports.size(); i++) {
      DronePort port = ports.get(i);
      text.obstacle(
          "pad-" + (i + 1) + "-west", "pad", DronePort.PAD, standing(DronePort.PAD, port.pad(0)));
      text.obstacle(
          "pad-" + (i + 1) + "-east", "pad", DronePort.PAD, standing(DronePort.PAD, port.pad(1)));
      text.obstacle("mast-" + (i + 1), "mast", MAST, standing(MAST, port.mast()));
      text.add(
          String.format(
              Locale.ROOT,
              """
                school-%d:   # a no-fly zone: to enter it is a breach
                  class: no-fly
                  solid: false
                  shape: {type: prism, top: 60, position: [%.0f, %.0f, 0],
                          outline: [[48, 80], [72, 80], [72, 58], [94, 58], [94, 96], [48, 96]]}
              """,
              i + 1,
              port.centre().x(),
              port.centre().y()));
    }
    // The planner knows of neither the schools nor the fence, so the longest routes cut into them.
    double east = ports.stream().mapToDouble(port -> port.centre().x()).max().orElse(0) + 105;
    double north = ports.get(ports.size() - 1).centre().y() + 102;
    text.add(
        String.format(
            Locale.ROOT,
            """
              airspace:   # a fence: to leave it is a breach
                class: fence
                keep_in: true
                shape: {type: prism, top: 70,
                        outline: [[-105, -95], [%1$.0f, -95], [%1$.0f, %2$.0f], [-70, %2$.0f], [-105, %3$.0f]]}
            """,
            east,
            north,
            north - 35));
    return text.toString();
  }

  private static Vector3 standing(Vector3 size, Vector3 foot) {
    return new Vector3(foot.x(), foot.y(), size.z() / 2);
  }
}
