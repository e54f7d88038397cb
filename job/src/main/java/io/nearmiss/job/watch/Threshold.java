package io.nearmiss.job.watch;

import io.nearmiss.geometry.Clearance;

/**
 * How close a pair may come, speed terms included.
 *
 * @param horizontal the plain distance, or the horizontal limit where there is a vertical one
 * @param vertical NaN for a plain distance
 */
public record Threshold(double horizontal, double vertical) {

  public boolean isUpright() {
    return !Double.isNaN(vertical);
  }

  /** The pair is near within this. */
  public Clearance near() {
    return widenedBy(0);
  }

  /** An encounter lasts within this. */
  public Clearance widenedBy(double hysteresis) {
    return isUpright()
        ? Clearance.upright(horizontal + hysteresis, vertical + hysteresis)
        : Clearance.of(horizontal + hysteresis);
  }
}
