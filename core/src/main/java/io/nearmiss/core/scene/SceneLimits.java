package io.nearmiss.core.scene;

/** The most that a scene may ask for. docs/scene.md lists these for users. */
final class SceneLimits {
  static final int FILE_BYTES = 16 << 20;

  /** Keys, values, lists and mappings, counting an alias as all that it stands for. */
  static final int VALUES = 4_000_000;

  static final int DEPTH = 32;
  static final int NAME_LENGTH = 256;
  static final int MODELS = 10_000;
  static final int RULES = 1_000;
  static final int FRAMES = 1_000;
  static final int WILDCARD_GLOBS = 10_000;
  static final int HULL_POINTS = 10_000;
  static final int COMPOUND_PARTS = 256;

  static final int INCLUDES = 100;

  /** Of one prism, or of all the polygons in one GeoJSON file. */
  static final int POLYGON_CORNERS = 500_000;

  static final int GEOJSON_BYTES = 32 << 20;
  static final int MAP_CELLS = 64_000_000;
  static final int MAP_SIDE = 65_535;
  static final int MAP_BYTES = 256 << 20;

  /** Of the outline around a map's occupied cells. */
  static final int MAP_CORNERS = 1_000_000;

  static final int CROWD = 1_000_000;

  static final int CLOCK_OFFSETS = 1_000;

  /** A century, since a clock that was never set counts from 1970. */
  static final long CLOCK_OFFSET_MICROS = 876_600 * 3_600_000_000L;

  static final double NOISE = 100;
  static final double COORDINATE = 1e8;
  static final double SHAPE_SIZE = 1e6;
  static final double MODEL_REACH = 1_000;

  /** Margins, rules' limits, hysteresis, and a model's stopping distance at its top speed. */
  static final double CLEARANCE = 100_000;

  static final double LEAST_HYSTERESIS = 0.005;
  static final double SPEED = 100_000;

  static final long GAP_MICROS = 24 * 3_600_000_000L;
  static final long WINDOW_MICROS = 600_000_000L;

  /** How far a warning may look ahead. */
  static final long AHEAD_MICROS = 600_000_000L;

  static final long LEAST_AHEAD_MICROS = 1_000;

  private SceneLimits() {}
}
