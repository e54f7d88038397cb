package io.nearmiss.formats.decode;

import io.nearmiss.geometry.Vector3;

/** Takes degrees of latitude and longitude, and metres of altitude, to a site's coordinates. */
@FunctionalInterface
public interface Projection {
  Vector3 toLocal(double lat, double lon, double alt);
}
