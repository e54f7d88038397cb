package io.nearmiss.formats.read;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.formats.decode.Projection;
import io.nearmiss.geometry.Vector3;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a projection to find the data's own origin. A median, unlike the first pose, does
 * not depend on the order of the input, and unlike a mean is not drawn off by a receiver that
 * reports 0, 0 until it has a fix.
 */
final class MedianPlace implements Projection {
  private static final int STEPS_PER_DEGREE = 100;

  private final long[] latitudes = new long[180 * STEPS_PER_DEGREE + 1];
  private final long[] longitudes = new long[360 * STEPS_PER_DEGREE + 1];
  private long count;

  @Override
  public Vector3 toLocal(double lat, double lon, double alt) {
    latitudes[(int) Math.round((lat + 90) * STEPS_PER_DEGREE)]++;
    longitudes[(int) Math.round((Math.IEEEremainder(lon, 360) + 180) * STEPS_PER_DEGREE)]++;
    count++;
    return new Vector3(0, 0, alt);
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** At altitude zero, so that z is the altitude. Null if no pose was in lat and lon. */
  @Nullable GeoOrigin origin() {
    return isEmpty() ? null : new GeoOrigin(median(latitudes), median(longitudes), 0);
  }

  private double median(long[] counts) {
    int step = 0;
    for (long below = counts[0]; 2 * below < count; below += counts[step]) {
      step++;
    }
    int zero = counts.length / 2;
    return (double) (step - zero) / STEPS_PER_DEGREE;
  }
}
