package io.nearmiss.formats.read;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.formats.decode.Projection;
import io.nearmiss.geometry.Vector3;
import java.util.Locale;

/** Projects about an origin, and notes how far out it had to go. */
final class FarthestPlace implements Projection {
  private static final double EARTH_RADIUS = 6_371_000;

  /** Metres. Out here the map stretches distances by a thousandth. */
  private static final double FAR = 500_000;

  private final GeoOrigin origin;
  private double farthestSquared;

  FarthestPlace(GeoOrigin origin) {
    this.origin = origin;
  }

  @Override
  public Vector3 toLocal(double lat, double lon, double alt) {
    Vector3 local = origin.toLocal(lat, lon, alt);
    farthestSquared = Math.max(farthestSquared, local.x() * local.x() + local.y() * local.y());
    return local;
  }

  void report(Notes notes) {
    double range = Math.sqrt(farthestSquared);
    if (range > FAR) {
      double arc = Math.min(range / EARTH_RADIUS, 3.1);
      notes.warn(
          String.format(
              Locale.ROOT,
              "poses lie up to %.0f km from the origin, where the map makes distances up to %.1f%%"
                  + " too long; replay each region by itself, with an origin of its own in the scene",
              range / 1000,
              100 * (arc / Math.sin(arc) - 1)));
    }
  }
}
