package io.nearmiss.job.scene;

/**
 * How near a pair may come, in metres.
 *
 * @param horizontal the horizontal limit, or the plain distance
 * @param vertical NaN for a plain distance
 */
public record Limit(double horizontal, double vertical) {
  public boolean isUpright() {
    return !Double.isNaN(vertical);
  }
}
