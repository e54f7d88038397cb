package io.nearmiss.core.track;

import java.util.function.Consumer;

/**
 * The fixed moments, half a second apart, at which holds are cut. A hold is checked against a
 * moving body in the pieces between them, so the events do not depend on when watermarks come.
 */
public final class HoldGrid {
  static final long STEP = 500_000;

  private HoldGrid() {}

  static long after(long time) {
    return atOrBefore(time) + STEP;
  }

  static long atOrBefore(long time) {
    return Math.floorDiv(time, STEP) * STEP;
  }

  /** Whether a sweep is a hold of several pieces. Such a sweep starts and ends on the grid. */
  public static boolean isLongHold(Sweep sweep) {
    return sweep.held() && sweep.end() - sweep.start() > STEP;
  }

  /** Gives the pieces of a long hold that share a moment with another sweep. */
  public static void forEachPiece(Sweep hold, Sweep other, Consumer<Sweep> pieces) {
    long last = Math.min(hold.lastMoment(), other.lastMoment());
    for (long start = atOrBefore(Math.max(hold.start(), other.start()));
        start <= last;
        start += STEP) {
      pieces.accept(hold.part(start, start + STEP));
    }
  }
}
