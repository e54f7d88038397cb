package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.function.Consumer;

/** Counts the signs that valid rows were misread, such as degrees taken for radians. */
final class Doubts {
  /** A little over a full turn in radians. */
  private static final double FULL_TURN = 6.3;

  /** Metres. Airliners cruise below this, and above as many feet. */
  private static final double CEILING = 20_000;

  private long poses;
  private long turnsLikeDegrees;
  private long altitudesLikeFeet;
  private long repeatedTimes;
  private long previousTime;

  void sawTurn(double radians) {
    turnsLikeDegrees += Math.abs(radians) > FULL_TURN && Math.abs(radians) <= 360 ? 1 : 0;
  }

  void sawAltitude(double metres) {
    altitudesLikeFeet += metres > CEILING ? 1 : 0;
  }

  void sawPose(long time) {
    repeatedTimes += poses++ > 0 && time == previousTime ? 1 : 0;
    previousTime = time;
  }

  boolean sawAnyPose() {
    return poses > 0;
  }

  /** Throws where the rows could as well be read another way, and warns of the rest. */
  void review(Columns columns, Times times, Consumer<String> warnings) {
    PoseField turn = columns.turn();
    if (isCommon(turnsLikeDegrees) && columns.unitOf(turn) == null) {
      String doubt =
          BadValue.quote(columns.nameOf(turn))
              + " goes past a full turn in radians, so it may be in degrees;"
              + " settle it with --angle-unit deg|rad";
      // Only "yaw" is defined to be in radians, which may be left unwrapped.
      if (!columns.nameOf(turn).equals(PoseField.YAW.key())) {
        throw new UnusableInputException(doubt);
      }
      warnings.accept(doubt);
    }
    if (isCommon(altitudesLikeFeet)
        && columns.has(PoseField.ALT)
        && columns.unitOf(PoseField.ALT) == null) {
      throw new UnusableInputException(
          BadValue.quote(columns.nameOf(PoseField.ALT))
              + " is above 20 km if in metres, so it may be in feet; settle it with --length-unit ft|m");
    }
    if (times.sawMixedUnits()) {
      warnings.accept(
          "some times have the size of seconds and some of a finer unit;"
              + " if they share one, give it with --time-unit");
    }
    if (isCommon(repeatedTimes) && !columns.has(PoseField.BODY)) {
      warnings.accept(
          "it was read as one body, but many rows share a time;"
              + " if it holds several, name their column with --map body=NAME");
    }
  }

  private boolean isCommon(long count) {
    return count * 5 > poses;
  }
}
