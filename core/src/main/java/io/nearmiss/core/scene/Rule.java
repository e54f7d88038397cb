package io.nearmiss.core.scene;

import io.nearmiss.geometry.Clearance;
import org.jspecify.annotations.Nullable;

/**
 * Sets the base threshold for a pair of classes, or exempts the pair.
 *
 * @param zone null if the rule holds everywhere
 * @param slowerThan m/s; infinite if the rule holds at any speed
 * @param near null if the pair is ignored
 */
public record Rule(
    String classA,
    String classB,
    @Nullable Zone zone,
    double slowerThan,
    @Nullable Clearance near) {
  static final String ANY = "*";

  /** Whether the rule is about these two classes, in either order. */
  public boolean covers(String classX, String classY) {
    return (names(classA, classX) && names(classB, classY))
        || (names(classA, classY) && names(classB, classX));
  }

  private static boolean names(String written, String className) {
    return written.equals(ANY) || written.equals(className);
  }
}
