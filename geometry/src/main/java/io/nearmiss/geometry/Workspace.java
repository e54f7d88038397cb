package io.nearmiss.geometry;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Scratch memory for queries: keep one for each thread. It holds no result, so no answer depends on
 * an earlier query. It grows to fit the hardest query so far, and otherwise allocates nothing.
 *
 * <p>A query that finds it in use, by another thread or by a query further up the stack, throws
 * IllegalStateException. A query that fails leaves it fit for the next.
 */
public final class Workspace {
  private final AtomicBoolean inUse = new AtomicBoolean();
  private final ShapeSolver solver = new ShapeSolver();

  /** An empty workspace. */
  public Workspace() {}

  /** One whole query between two convex parts, for the searches over a motion. */
  double signedDistance(PosedCore a, PosedCore b, Separation out) {
    acquire().convex.general.setHurried(true);
    try {
      return solver.convex.signedDistance(a, b, out);
    } finally {
      solver.convex.general.setHurried(false);
      release();
    }
  }

  /** The same for {@link ClearanceGap#measure}. */
  double clearanceGap(
      PosedCore a, PosedCore b, Separation plain, Clearance clearance, Separation out) {
    acquire().convex.general.setHurried(true);
    try {
      return solver.clearanceGap.measure(a, b, plain, clearance, out);
    } finally {
      solver.convex.general.setHurried(false);
      release();
    }
  }

  ShapeSolver acquire() {
    if (!inUse.compareAndSet(false, true)) {
      throw busy();
    }
    return solver;
  }

  /** For a query that uses none of the workspace, so that a wrong use fails with any shapes. */
  void requireFree() {
    if (inUse.getPlain()) {
      throw busy();
    }
  }

  private static IllegalStateException busy() {
    return new IllegalStateException(
        "this Workspace is in use by another query; give each thread and each nested query its own");
  }

  void release() {
    inUse.setRelease(false);
  }
}
