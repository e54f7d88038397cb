package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;

import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the entries of {@code obstacles} and {@code zones}. */
final class FixtureReader {
  private static final List<String> SOURCES = List.of("shape", "ros_map", "geojson");
  private static final List<String> ZONE_KEYS =
      List.of("site", "shape", "ros_map", "geojson", "bottom", "top");
  private static final List<String> OBSTACLE_KEYS =
      Stream.concat(ZONE_KEYS.stream(), Stream.of("class", "margin", "solid", "keep_in")).toList();

  /** About 20 km, if read as degrees. */
  private static final double NEARBY_DEGREES = 0.2;

  private final Points points;
  private final Map<String, SiteFrame> frames;
  private final SceneFiles files;

  FixtureReader(Points points, Map<String, SiteFrame> frames, SceneFiles files) {
    this.points = points;
    this.frames = frames;
    this.files = files;
  }

  List<Obstacle> obstacles(List<Field> entries) {
    List<Obstacle> obstacles = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (Field entry : entries) {
      entry.allowOnly(OBSTACLE_KEYS);
      boolean fence = entry.get("keep_in").flag(false);
      boolean solid = entry.get("solid").flag(!fence);
      if (fence && solid) {
        throw entry
            .get("solid")
            .refusal("the outside of a keep_in fence is never solid; remove this");
      }
      String className = SceneParser.className(entry, "obstacle");
      double margin = entry.get("margin").number(0, SceneLimits.CLEARANCE, 0);
      volumes(entry, fence)
          .forEach(
              (id, volume) -> {
                if (!ids.add(id)) {
                  throw entry.refusal("the id " + quote(id) + " is also another obstacle's");
                }
                obstacles.add(
                    new Obstacle(
                        obstacles.size(),
                        id,
                        className,
                        site(entry),
                        moved(entry, volume),
                        margin,
                        solid));
              });
    }
    return obstacles;
  }

  List<Zone> zones(List<Field> entries) {
    List<Zone> zones = new ArrayList<>();
    for (Field entry : entries) {
      entry.allowOnly(ZONE_KEYS);
      List<Volume> volumes =
          volumes(entry, false).values().stream().map(each -> moved(entry, each)).toList();
      zones.add(new Zone(zones.size(), entry.key(), site(entry), volumes));
    }
    return zones;
  }

  /** What an entry fills, by id. */
  private Map<String, Volume> volumes(Field entry, boolean fence) {
    String name = SceneParser.name(entry);
    List<String> sources = SOURCES.stream().filter(key -> entry.get(key).isGiven()).toList();
    if (sources.size() > 1) {
      throw entry.refusal("give only one of 'shape', 'ros_map' and 'geojson'");
    }
    if (sources.contains("ros_map")) {
      return Map.of(name, RosMap.read(entry, fence, files));
    }
    if (sources.contains("geojson")) {
      return new GeoJson(entry, fence, points).read(files);
    }
    Volume volume = ShapeReader.readFixed(entry.get("shape"), points, fence);
    for (String height : List.of("bottom", "top")) {
      if (entry.get(height).isGiven()) {
        throw entry
            .get(height)
            .refusal("this goes with 'ros_map' or 'geojson'; a prism takes it inside 'shape'");
      }
    }
    if (liesAtTheOriginsDegrees(volume)) {
      entry.warn(
          "its coordinates look like latitude and longitude in degrees, but are read as metres from the origin; write each point as {lat, lon}");
    }
    return Map.of(name, volume);
  }

  private @Nullable String site(Field entry) {
    SiteFrame frame = frame(entry);
    Field site = entry.get("site");
    return frame != null ? frame.site() : site.isGiven() ? site.text() : null;
  }

  /** No pose stays on a site that has a frame, so what stands there moves along with the poses. */
  private Volume moved(Field entry, Volume volume) {
    SiteFrame frame = frame(entry);
    Volume moved = frame == null ? volume : volume.movedBy(frame.placement());
    // Every query takes all the pieces of a tilted prism.
    if (moved instanceof Prism prism
        && !Prism.isUpright(prism.placement())
        && prism.region().pieces().size() > SceneLimits.COMPOUND_PARTS) {
      throw entry.refusal(
          "what is tilted may have at most "
              + SceneLimits.COMPOUND_PARTS
              + " convex pieces; turn it about z only");
    }
    return moved;
  }

  private @Nullable SiteFrame frame(Field entry) {
    Field site = entry.get("site");
    return site.isGiven() ? frames.get(site.text()) : null;
  }

  /** Whether a shape is centred where the origin's own degrees would put it. */
  private boolean liesAtTheOriginsDegrees(Volume volume) {
    GeoOrigin origin = points.origin();
    if (origin == null || Math.hypot(origin.lat(), origin.lon()) < 1) {
      return false;
    }
    Vector3 at = (volume instanceof Prism prism ? prism.extent() : volume.bounds()).centre();
    return Math.hypot(at.x() - origin.lat(), at.y() - origin.lon()) < NEARBY_DEGREES
        || Math.hypot(at.x() - origin.lon(), at.y() - origin.lat()) < NEARBY_DEGREES;
  }
}
