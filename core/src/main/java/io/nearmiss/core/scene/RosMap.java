package io.nearmiss.core.scene;

import io.nearmiss.core.text.Counts;
import io.nearmiss.core.volume.OccupancyGrid;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoublePredicate;

/** Reads an occupancy map as ROS's map server does: a YAML file, and the image that it names. */
final class RosMap {
  private static final double DEFAULT_TOP = 2;

  private static final List<String> KEYS =
      List.of("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode");

  private RosMap() {}

  /** The occupied cells of the map that an obstacle or a zone names, or all else for a fence. */
  static Prism read(Field entry, boolean fence, SceneFiles files) {
    Field top = entry.get("top");
    PrismReader.Heights heights =
        PrismReader.Heights.checked(
            top,
            PrismReader.Heights.bottom(entry, fence),
            top.number(-SceneLimits.SHAPE_SIZE, SceneLimits.SHAPE_SIZE, DEFAULT_TOP));
    Field name = entry.get("ros_map");
    if (SceneFiles.pathOf(name).toString().matches("(?i).*\\.(p[gnp]m|png|jpe?g|bmp|gif|tiff?)")) {
      throw name.refusal(
          "name the map's YAML file, which gives the image and its scale, as in '{image: plan.png, resolution: 0.05, origin: [0, 0, 0]}'");
    }
    SceneFiles.Named file = files.read(name, SceneLimits.FILE_BYTES);
    Field map = Field.root(YamlTree.parse(file.text(), file.complaints()), file.complaints());
    // Other tools add keys of their own, but a mistyped one would leave its default in force.
    for (Field key : map.entries(Integer.MAX_VALUE)) {
      if (!KEYS.contains(key.key())
          && KEYS.stream().anyMatch(known -> Spelling.isTypoOf(key.key(), known))) {
        key.warn("this is not read; " + Spelling.advice(key.key(), KEYS));
      }
    }
    double resolution = map.get("resolution").number(1e-4, 1e3);
    Transform placement = placement(map.get("origin"));
    Field imageName = map.get("image");
    MapImage image = MapImage.read(files.read(imageName, SceneLimits.MAP_BYTES));
    List<BitSet> rows = image.cellsWhere(occupancy(map));
    long occupied = rows.stream().mapToLong(BitSet::cardinality).sum();
    if (occupied == 0) {
      throw imageName.refusal(
          "no cell is occupied, so nothing would be watched; check 'negate' and 'occupied_thresh'");
    }
    OccupancyGrid grid = new OccupancyGrid(image.width(), rows, resolution);
    if (grid.corners() > SceneLimits.MAP_CORNERS) {
      throw imageName.refusal(
          "its occupied cells have %s corners, and the limit is %s; remove speckle, or use a coarser image"
              .formatted(Counts.count(grid.corners()), Counts.count(SceneLimits.MAP_CORNERS)));
    }
    return heights.raise(grid.region(fence), placement);
  }

  private static Transform placement(Field origin) {
    Vector3 given = origin.vector(Points::coordinate);
    if (given.z() != 0) {
      origin.warn("the map is turned by its yaw; ROS 1 navigation ignores that, so there write 0");
    }
    return new Transform(
        given.x(),
        given.y(),
        0,
        0,
        0,
        StrictMath.sin(given.z() / 2),
        StrictMath.cos(given.z() / 2));
  }

  /** Whether a pixel is occupied, given its grey from 0 for black to 1 for white. */
  private static DoublePredicate occupancy(Field map) {
    // Map servers disagree about a value right at the threshold. Here it is occupied.
    double threshold = map.get("occupied_thresh").number(0, 1, 0.65) - 1e-9;
    Field negate = map.get("negate");
    boolean negated =
        negate.scalar().filter(text -> text.matches("\\d")).isPresent()
            ? negate.wholeNumber(0, 1, 0) == 1
            : negate.flag(false);
    if (map.get("mode").choice("trinary", "scale", "raw").equals("raw")) {
      return grey -> Math.rint(255 * grey) <= 100 && Math.rint(255 * grey) / 100 >= threshold;
    }
    return grey -> (negated ? grey : 1 - grey) >= threshold;
  }
}
