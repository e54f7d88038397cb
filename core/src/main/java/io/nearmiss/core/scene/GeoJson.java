package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.POLYGON_CORNERS;
import static io.nearmiss.core.scene.SceneLimits.SHAPE_SIZE;

import io.nearmiss.core.text.Counts;
import io.nearmiss.core.volume.Polygons;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the polygons of a GeoJSON file: a prism for each feature, or one fence around them all. */
final class GeoJson {
  private static final int LONGEST_NAME = 100;
  private static final List<String> WITHOUT_AREA =
      List.of("Point", "MultiPoint", "LineString", "MultiLineString");

  /** As OpenStreetMap writes a height, with or without its unit. */
  private static final Pattern METRES =
      Pattern.compile("\\s*(-?\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)\\s*m?\\s*");

  private final Field entry;
  private final boolean fence;
  private final Points points;
  private final double bottom;
  private int corners;
  private final List<Field> withoutArea = new ArrayList<>();

  /** Takes the obstacle or zone that names the file. */
  GeoJson(Field entry, boolean fence, Points points) {
    this.entry = entry;
    this.fence = fence;
    this.points = points;
    this.bottom = PrismReader.Heights.bottom(entry, fence);
  }

  /** The volumes by id. */
  Map<String, Volume> read(SceneFiles files) {
    Field name = entry.get("geojson");
    points.origin(name);
    SceneFiles.Named file = files.read(name, SceneLimits.GEOJSON_BYTES);
    Field root = Field.root(JsonTree.parse(file.text(), file.complaints()), file.complaints());
    checkCoordinateSystem(root.get("crs"));
    List<Field> features =
        root.get("type").text().equals("FeatureCollection")
            ? root.get("features").items(Integer.MAX_VALUE)
            : List.of(root);
    Map<String, Volume> volumes = fence ? fence(features) : each(features);
    if (volumes.isEmpty()) {
      throw name.refusal(
          file.path() + " has no Polygon or MultiPolygon, so nothing would be watched");
    }
    if (!withoutArea.isEmpty()) {
      withoutArea
          .get(0)
          .warn(
              "this is not watched, since it is no polygon"
                  + (withoutArea.size() == 1
                      ? ""
                      : ", and nor are " + Counts.count(withoutArea.size() - 1) + " more")
                  + "; give points and lines a width with a GIS tool's buffer");
    }
    return volumes;
  }

  private Map<String, Volume> each(List<Field> features) {
    Map<String, Volume> volumes = new LinkedHashMap<>();
    for (int i = 0; i < features.size(); i++) {
      Field feature = features.get(i);
      Polygons polygons = new Polygons();
      if (add(feature, polygons)) {
        String id = entry.key() + "/" + name(feature).orElse(String.valueOf(i));
        while (volumes.containsKey(id)) {
          id += "#" + i;
        }
        volumes.put(
            id,
            heights(feature)
                .raise(PrismReader.region(polygons, false, feature), Transform.IDENTITY));
      }
    }
    return volumes;
  }

  private Map<String, Volume> fence(List<Field> features) {
    Polygons polygons = new Polygons();
    PrismReader.Heights heights = null;
    for (Field feature : features) {
      if (add(feature, polygons)) {
        if (heights != null && !heights.equals(heights(feature))) {
          throw feature.refusal(
              "its height differs from that of the features before it, but a keep_in fence has one top");
        }
        heights = heights(feature);
      }
    }
    return heights == null
        ? Map.of()
        : Map.of(
            entry.key(),
            heights.raise(PrismReader.region(polygons, true, entry), Transform.IDENTITY));
  }

  /** Adds the polygons of a feature or a geometry, and says whether it had any. */
  private boolean add(Field object, Polygons polygons) {
    String type = object.get("type").text();
    Field coordinates = object.get("coordinates");
    if (WITHOUT_AREA.contains(type)
        || (type.equals("Feature") && object.get("geometry").isEmpty())) {
      withoutArea.add(object);
      return false;
    }
    boolean any = false;
    switch (type) {
      case "Feature" -> any = add(object.get("geometry"), polygons);
      case "Polygon" -> any = addPolygon(coordinates, polygons);
      case "MultiPolygon" -> {
        for (Field polygon : coordinates.items(Integer.MAX_VALUE)) {
          any |= addPolygon(polygon, polygons);
        }
      }
      case "GeometryCollection" -> {
        for (Field geometry : object.get("geometries").items(Integer.MAX_VALUE)) {
          any |= add(geometry, polygons);
        }
      }
      default ->
          throw object.get("type").refusal(quote(type) + " is no GeoJSON feature or geometry");
    }
    return any;
  }

  private boolean addPolygon(Field polygon, Polygons polygons) {
    List<List<Vector3>> rings = new ArrayList<>();
    for (Field ring : polygon.items(Integer.MAX_VALUE)) {
      List<Field> positions = ring.items(Integer.MAX_VALUE);
      corners += positions.size();
      if (corners > POLYGON_CORNERS) {
        throw ring.refusal(
            "the file has more than the limit of "
                + Counts.count(POLYGON_CORNERS)
                + " points; cut it down to the site");
      }
      if (positions.isEmpty()) {
        throw ring.expected("a list of positions [lon, lat]");
      }
      rings.add(positions.stream().map(this::position).toList());
    }
    if (rings.isEmpty()) {
      throw polygon.expected("a list of rings");
    }
    PrismReader.add(polygons, rings, polygon, points.origin());
    return true;
  }

  private Vector3 position(Field position) {
    List<Field> numbers = position.isList() ? position.items(4) : List.of();
    if (numbers.size() < 2) {
      throw position.expected("a position [lon, lat]");
    }
    if (Math.abs(Points.coordinate(numbers.get(0))) > 360
        || Math.abs(Points.coordinate(numbers.get(1))) > 90) {
      throw position.expected("[lon, lat] in degrees of WGS 84 (EPSG:4326)");
    }
    return points.onGlobe(position, numbers.get(1), numbers.get(0));
  }

  /** Data sets write 0, NaN or a negative number for a height that is not known. */
  private PrismReader.Heights heights(Field feature) {
    Field height = property(feature, "height");
    String text =
        height.isEmpty()
            ? ""
            : height.scalar().orElseThrow(() -> height.expected("a height in metres"));
    double metres = text.isBlank() || text.equals("NaN") ? 0 : metres(height, text);
    if (metres > 0) {
      return PrismReader.Heights.checked(height, bottom, metres);
    }
    if (!entry.get("top").isGiven()) {
      throw feature.refusal(
          "it has no 'height', so " + quote(entry.key()) + " in the scene needs a 'top'");
    }
    return PrismReader.Heights.upTo(entry.get("top"), bottom);
  }

  private static double metres(Field height, String text) {
    Matcher number = METRES.matcher(text);
    if (!number.matches() || Double.parseDouble(number.group(1)) > SHAPE_SIZE) {
      throw height.expected("a height in metres, such as 12.5");
    }
    return Double.parseDouble(number.group(1));
  }

  private static Optional<String> name(Field feature) {
    return Stream.of(property(feature, "name"), feature.get("id"), property(feature, "id"))
        .flatMap(field -> field.scalar().stream())
        .map(String::strip)
        .filter(
            text ->
                !text.isEmpty()
                    && text.length() <= LONGEST_NAME
                    && text.codePoints().noneMatch(Character::isISOControl))
        .findFirst();
  }

  /** A property, in any case, as shapefiles often have them in capitals. It may be empty. */
  private static Field property(Field feature, String key) {
    Field properties = feature.get("properties");
    if (properties.isEmpty()) {
      return properties;
    }
    return Stream.of(
            key,
            key.toUpperCase(Locale.ROOT),
            Character.toUpperCase(key.charAt(0)) + key.substring(1))
        .map(properties::get)
        .filter(Field::isGiven)
        .findFirst()
        .orElse(properties.get(key));
  }

  /** Old files may name another, whose small numbers would pass for degrees. */
  private static void checkCoordinateSystem(Field crs) {
    if (!crs.isEmpty()) {
      Field name = crs.get("properties").get("name");
      if (!name.text().matches(".*(CRS84h?|:4326|:4979|:4258|:4269)")) {
        throw name.refusal(
            "the file is in " + quote(name.text()) + "; export it in WGS 84 (EPSG:4326)");
      }
    }
  }
}
