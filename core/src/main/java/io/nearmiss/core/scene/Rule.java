package io.nearmiss.core.scene;

import io.nearmiss.geometry.Clearance;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Sets the base threshold and the warning for a pair of classes, or exempts the pair.
 *
 * @param zone null if the rule holds everywhere
 * @param slowerThan by class, or {@code *} for all others, the speed in m/s that a body must be
 *     under
 * @param near null if the pair is ignored, or if the rule only warns and leaves the margins
 */
public record Rule(
    String classA,
    String classB,
    @Nullable Zone zone,
    SortedMap<String, Double> slowerThan,
    @Nullable Clearance near,
    @Nullable Warn warn) {
  static final String ANY = "*";

  public boolean ignores() {
    return near == null && warn == null;
  }

  /** Whether this rule holds for every pair that another could, wherever and however fast. */
  boolean hides(Rule other) {
    return zone == null && slowerThan.isEmpty() && covers(other.classA, other.classB);
  }

  /** Whether the rule is about these two classes, in either order. */
  public boolean covers(String classX, String classY) {
    return (names(classA, classX) && names(classB, classY))
        || (names(classA, classY) && names(classB, classX));
  }

  /** The speed that a body of this class must be under for the rule to hold. It may be infinite. */
  public double speedLimit(String className) {
    if (slowerThan.isEmpty()) {
      return Double.POSITIVE_INFINITY;
    }
    return slowerThan.getOrDefault(
        className, slowerThan.getOrDefault(ANY, Double.POSITIVE_INFINITY));
  }

  private static boolean names(String written, String className) {
    return written.equals(ANY) || written.equals(className);
  }
}
