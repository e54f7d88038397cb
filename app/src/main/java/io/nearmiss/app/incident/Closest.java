package io.nearmiss.app.incident;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Vector;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The moment of an encounter's least distance.
 *
 * @param time microseconds since the epoch
 * @param point midway between the two shapes
 * @param exact false while no ending has been read, when it is only the least at any event
 * @param uncertainty the standard deviation of the distance, where a model states noise
 * @param lat the point's latitude in degrees, where the scene has an origin; likewise {@code lon}
 */
public record Closest(
    double distance,
    long time,
    Vector3 point,
    boolean exact,
    @Nullable Double uncertainty,
    @Nullable Double lat,
    @Nullable Double lon) {
  static final Comparator<Closest> NEAREST_FIRST =
      Comparator.comparingDouble(Closest::distance)
          .thenComparing(closest -> !closest.exact)
          .thenComparingLong(Closest::time)
          .thenComparing(Closest::toString);

  static Closest shownBy(Event event) {
    boolean exact = event.getMinDistance() != null;
    Vector3 now = vector(event.getPointA()).plus(vector(event.getPointB())).times(0.5);
    Vector3 point = event.getMinPoint() == null ? now : vector(event.getMinPoint());
    Double lat = exact ? event.getMinLat() : event.getLat();
    Double lon = exact ? event.getMinLon() : event.getLon();
    if (lat == null && event.getLat() != null && event.getLon() != null) {
      // An ending from 1.0.0 gives only its own place in degrees, so we go on from there.
      double[] degrees =
          new GeoOrigin(event.getLat(), event.getLon(), 0)
              .toLatLon(point.x() - now.x(), point.y() - now.y());
      lat = degrees[0];
      lon = degrees[1];
    }
    return new Closest(
        requireNonNullElse(event.getMinDistance(), event.getDistance()),
        Micros.of(requireNonNullElse(event.getMinTime(), event.getTime())),
        point,
        exact,
        event.getUncertainty(),
        lat,
        lon);
  }

  static Vector3 vector(Vector stored) {
    return new Vector3(stored.getX(), stored.getY(), stored.getZ());
  }
}
