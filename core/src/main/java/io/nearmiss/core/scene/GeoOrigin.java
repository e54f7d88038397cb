package io.nearmiss.core.scene;

import io.nearmiss.geometry.Vector3;
import java.io.Serializable;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import net.sf.geographiclib.GeodesicMask;

/**
 * The point about which WGS 84 positions become metres, in degrees and metres of altitude.
 *
 * <p>The map is azimuthal equidistant. Unlike a tangent plane, it keeps z as altitude however far a
 * body goes, which vertical limits depend on.
 */
public record GeoOrigin(double lat, double lon, double alt) implements Serializable {
  private static final double MEAN_EARTH_RADIUS = 6_371_008.8;

  /** x east, y north, z above the origin. Not finite if the latitude is beyond a pole. */
  public Vector3 toLocal(double pointLat, double pointLon, double pointAlt) {
    GeodesicData line =
        Geodesic.WGS84.Inverse(
            lat, lon, pointLat, pointLon, GeodesicMask.DISTANCE | GeodesicMask.AZIMUTH);
    double range = line.s12 * scale();
    double azimuth = Math.toRadians(line.azi1);
    return new Vector3(
        range * StrictMath.sin(azimuth), range * StrictMath.cos(azimuth), pointAlt - alt);
  }

  /** The latitude and longitude of a local position. */
  public double[] toLatLon(double x, double y) {
    double azimuth = Math.toDegrees(StrictMath.atan2(x, y));
    GeodesicData line = Geodesic.WGS84.Direct(lat, lon, azimuth, StrictMath.hypot(x, y) / scale());
    return new double[] {line.lat2, line.lon2};
  }

  // Geodesics run along the ellipsoid; the same angle spans more metres at the origin's altitude.
  private double scale() {
    return 1 + alt / MEAN_EARTH_RADIUS;
  }
}
