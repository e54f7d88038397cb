package io.nearmiss.app.trace;

import io.nearmiss.core.scene.Model;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import org.jspecify.annotations.Nullable;

/**
 * A pair at one moment.
 *
 * @param time microseconds since the epoch
 * @param a null while it is absent from the site; likewise {@code b}
 * @param gap null unless both are present
 */
public record TracePoint(long time, @Nullable Side a, @Nullable Side b, @Nullable Gap gap) {
  /**
   * A body or an obstacle, where it is.
   *
   * @param shape of an obstacle, at least the part that is nearest to the body
   * @param model null for an obstacle
   */
  public record Side(Shape shape, Transform pose, @Nullable Model model, boolean held) {}

  /**
   * The signed distance and the closest points.
   *
   * @param threshold null while a rule or a group exempts the pair
   */
  public record Gap(
      double distance, Vector3 pointA, Vector3 pointB, @Nullable Clearance threshold) {}
}
