package io.nearmiss.app.incident;

import static java.util.Objects.requireNonNullElse;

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
 * @param lat the point's latitude in degrees, where the event gives it; likewise {@code lon}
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
    return new Closest(
        requireNonNullElse(event.getMinDistance(), event.getDistance()),
        Micros.of(requireNonNullElse(event.getMinTime(), event.getTime())),
        event.getMinPoint() == null
            ? vector(event.getPointA()).plus(vector(event.getPointB())).times(0.5)
            : vector(event.getMinPoint()),
        exact,
        event.getUncertainty(),
        exact ? event.getMinLat() : event.getLat(),
        exact ? event.getMinLon() : event.getLon());
  }

  static Vector3 vector(Vector stored) {
    return new Vector3(stored.getX(), stored.getY(), stored.getZ());
  }
}
