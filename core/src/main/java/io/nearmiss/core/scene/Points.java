package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneLimits.COORDINATE;

import io.nearmiss.core.text.Counts;
import io.nearmiss.geometry.Vector3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads points in metres and, where they are allowed, in latitude and longitude.
 *
 * @param origin null where they are not
 * @param whyNot what to say then
 */
record Points(@Nullable GeoOrigin origin, String whyNot) {
  /** For what is placed relative to something else. */
  static final Points RELATIVE =
      new Points(
          null,
          "lat and lon cannot be used here, since this is placed relative to a body or to the shape's own position; write metres");

  /** A map of the ground this far from its origin is no use, so the point is surely a slip. */
  private static final double FARTHEST = 1_000_000;

  private static final List<String> KEYS = List.of("lat", "lon", "alt", "z");

  static Points onSite(@Nullable GeoOrigin origin) {
    return new Points(
        origin,
        "lat and lon need the scene to have an origin, as in 'origin: {lat: 47.4, lon: 8.5}'");
  }

  Vector3 inSpace(Field field) {
    if (!field.isMapping()) {
      return field.vector(Points::coordinate);
    }
    field.allowOnly(KEYS);
    Vector3 ground = onGlobe(field, field.get("lat"), field.get("lon"));
    Field alt = field.get("alt");
    if (alt.isGiven() && field.get("z").isGiven()) {
      throw alt.refusal("give 'alt' or 'z', not both");
    }
    double z =
        alt.isGiven()
            ? coordinate(alt) - origin(field).alt()
            : field.get("z").number(-COORDINATE, COORDINATE, 0);
    return new Vector3(ground.x(), ground.y(), z);
  }

  Vector3 onGround(Field field) {
    if (field.isMapping()) {
      field.allowOnly(KEYS.subList(0, 2));
      return onGlobe(field, field.get("lat"), field.get("lon"));
    }
    List<Field> xy = field.tuple(2, "[x, y] or {lat, lon}");
    return new Vector3(coordinate(xy.get(0)), coordinate(xy.get(1)), 0);
  }

  /** The point at z = 0. */
  Vector3 onGlobe(Field point, Field lat, Field lon) {
    GeoOrigin centre = origin(point);
    Vector3 local = centre.toLocal(lat.number(-90, 90), lon.number(-180, 360), centre.alt());
    if (local.length() > FARTHEST) {
      throw point.refusal(
          "it lies %s km from the scene's origin, and the limit is %s km; are latitude and longitude swapped?"
              .formatted(
                  Counts.count(Math.round(local.length() / 1000)),
                  Counts.count(Math.round(FARTHEST / 1000))));
    }
    return local;
  }

  /** The scene's origin, for a value that needs one. */
  GeoOrigin origin(Field field) {
    if (origin == null) {
      throw field.refusal(whyNot);
    }
    return origin;
  }

  static double coordinate(Field field) {
    return field.number(-COORDINATE, COORDINATE);
  }
}
