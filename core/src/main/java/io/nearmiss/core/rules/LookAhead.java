package io.nearmiss.core.rules;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Vector3;
import org.jspecify.annotations.Nullable;

/**
 * The room in a sweep's bounds for warnings. It lies along the direction of travel only, so a body
 * finds those that it is heading for, and not all that it could reach.
 */
public final class LookAhead {
  private LookAhead() {}

  /**
   * Stretches bounds over the projected path. A body that has just turned must still reach those
   * that it was heading for, so the path before counts too.
   */
  public static Bounds added(
      Bounds bounds, Collider collider, FilterState state, @Nullable FilterState before) {
    return collider.lookAhead() == 0
        ? bounds
        : stretched(bounds, collider.lookAhead(), state, before).coarse();
  }

  /** Takes away what {@link #added} added, leaving the bounds of the motion itself. */
  public static Bounds removed(
      Bounds bounds, Collider collider, FilterState state, @Nullable FilterState before) {
    return collider.lookAhead() == 0
        ? bounds
        : stretched(bounds, -collider.lookAhead(), state, before);
  }

  private static Bounds stretched(
      Bounds bounds, double seconds, FilterState state, @Nullable FilterState before) {
    Vector3 now = state.velocity();
    Vector3 then = before == null ? now : before.velocity();
    return new Bounds(
        bounds.minX() + seconds * least(now.x(), then.x()),
        bounds.minY() + seconds * least(now.y(), then.y()),
        bounds.minZ() + seconds * least(now.z(), then.z()),
        bounds.maxX() - seconds * least(-now.x(), -then.x()),
        bounds.maxY() - seconds * least(-now.y(), -then.y()),
        bounds.maxZ() - seconds * least(-now.z(), -then.z()));
  }

  private static double least(double one, double other) {
    return Math.min(0, Math.min(one, other));
  }
}
