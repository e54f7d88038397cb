package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneLimits.POLYGON_CORNERS;
import static io.nearmiss.core.scene.SceneLimits.SHAPE_SIZE;

import io.nearmiss.core.text.Counts;
import io.nearmiss.core.volume.Polygons;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Region;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.TopologyException;

/** Reads a prism's outline and heights. */
final class PrismReader {
  /** The heights between which a region is raised. */
  record Heights(double bottom, double top) {
    /** A fence has no bottom unless one is given, since bodies stand on the ground inside it. */
    static double bottom(Field entry, boolean fence) {
      return entry.get("bottom").number(-SHAPE_SIZE, SHAPE_SIZE, fence ? Prism.BOTTOMLESS : 0);
    }

    static Heights upTo(Field top, double bottom) {
      return checked(top, bottom, top.number(-SHAPE_SIZE, SHAPE_SIZE));
    }

    static Heights checked(Field place, double bottom, double top) {
      if (top <= bottom) {
        throw place.refusal(
            "the top, %s, must be above the bottom, %s"
                .formatted(Field.plain(top), Field.plain(bottom)));
      }
      return new Heights(bottom, top);
    }

    Prism raise(Region region, Transform placement) {
      return new Prism(region, bottom, top, placement);
    }
  }

  private PrismReader() {}

  static Heights heights(Field prism, boolean fence) {
    return Heights.upTo(prism.get("top"), Heights.bottom(prism, fence));
  }

  static Region region(Field prism, Points points, boolean inverted) {
    Field outline = prism.get("outline").unquoted();
    List<List<Vector3>> rings = new ArrayList<>();
    int room = POLYGON_CORNERS;
    for (Field ring :
        Stream.concat(Stream.of(outline), prism.get("holes").items(POLYGON_CORNERS).stream())
            .toList()) {
      List<Field> corners = ring.items(POLYGON_CORNERS);
      room -= corners.size();
      if (room < 0) {
        throw ring.refusal("a prism may have at most " + Counts.count(POLYGON_CORNERS) + " points");
      }
      if (corners.isEmpty()) {
        throw ring.expected("a list of points [x, y]");
      }
      rings.add(corners.stream().map(points::onGround).toList());
    }
    Polygons polygon = new Polygons();
    boolean inDegrees = outline.items(POLYGON_CORNERS).get(0).isMapping();
    add(polygon, rings, outline, inDegrees ? points.origin() : null);
    return region(polygon, inverted, outline);
  }

  /**
   * Adds a polygon, or refuses it with the place of its flaw.
   *
   * @param origin null unless that place is to be given in degrees
   */
  static void add(
      Polygons polygons, List<List<Vector3>> rings, Field place, @Nullable GeoOrigin origin) {
    Polygons.Flaw flaw = polygons.add(rings).orElse(null);
    if (flaw == null) {
      return;
    }
    if (origin == null) {
      throw place.refusal(
          String.format(Locale.ROOT, "%s near [%.3f, %.3f]", flaw.cause(), flaw.x(), flaw.y()));
    }
    double[] at = origin.toLatLon(flaw.x(), flaw.y());
    throw place.refusal(
        String.format(Locale.ROOT, "%s near lat %.7f, lon %.7f", flaw.cause(), at[0], at[1]));
  }

  static Region region(Polygons polygons, boolean inverted, Field place) {
    try {
      return polygons.region(inverted);
    } catch (IllegalStateException | TopologyException e) {
      throw place.refusal(
          "the polygon cannot be cut into convex pieces (" + e.getMessage() + "); simplify it");
    }
  }
}
