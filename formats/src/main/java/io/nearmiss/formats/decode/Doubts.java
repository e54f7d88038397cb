package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;

/** Counts the signs that valid rows were misread, such as degrees taken for radians. */
final class Doubts {
  /** A little over a full turn in radians. */
  private static final double FULL_TURN = 6.3;

  /** Metres. Airliners cruise below this, and above as many feet. */
  private static final double CEILING = 20_000;

  /** Transponders give altitudes in steps of this many feet. */
  private static final double FEET_STEP = 25;

  /** In feet, below the altitudes that crewed aircraft keep to. */
  private static final double LOW = 500;

  private long poses;
  private long tiltsLikeDegrees;
  private long tilts;
  private long altitudesOffSteps;
  private final DoubleSummaryStatistics altitudes = new DoubleSummaryStatistics();
  private long turnsLikeDegrees;
  private long altitudesLikeFeet;
  private long repeatedTimes;
  private long previousTime;

  void sawAngles(double turn, double pitch, double roll) {
    turnsLikeDegrees += Math.abs(turn) > FULL_TURN && Math.abs(turn) <= 360 ? 1 : 0;
    tiltsLikeDegrees += Math.max(Math.abs(pitch), Math.abs(roll)) > FULL_TURN ? 1 : 0;
    tilts += pitch != 0 || roll != 0 ? 1 : 0;
  }

  void sawAltitude(double metres) {
    altitudesLikeFeet += metres > CEILING ? 1 : 0;
    altitudesOffSteps += metres % FEET_STEP == 0 ? 0 : 1;
    altitudes.accept(metres);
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
    times.review();
    reviewAngles(columns, warnings);
    if (columns.has(PoseField.ALT) && columns.unitOf(PoseField.ALT) == null) {
      reviewAltitudes(BadValue.quote(columns.nameOf(PoseField.ALT)), warnings);
    }
    if (times.sawMixedUnits()) {
      warnings.accept(
          "some times have the size of seconds and some of a finer unit;"
              + " if they share one, give it with --time-unit");
    }
  }

  void reviewOneBody(Columns columns, Consumer<String> warnings) {
    if (isCommon(repeatedTimes) && !columns.has(PoseField.BODY)) {
      warnings.accept(
          "it was read as one body, but many rows share a time;"
              + " if it holds several, name their column with --map body=NAME");
    }
  }

  private void reviewAngles(Columns columns, Consumer<String> warnings) {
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
    boolean likeDegrees =
        tiltsLikeDegrees > 0 || (tilts > 0 && columns.unitOf(turn) == Unit.DEGREES);
    for (PoseField tilt : List.of(PoseField.PITCH, PoseField.ROLL)) {
      if (likeDegrees && columns.has(tilt) && columns.unitOf(tilt) == null) {
        warnings.accept(
            BadValue.quote(columns.nameOf(tilt))
                + " was read as radians, but may be in degrees; if so, give --angle-unit deg");
      }
    }
  }

  private void reviewAltitudes(String name, Consumer<String> warnings) {
    if (isCommon(altitudesLikeFeet)) {
      throw new UnusableInputException(
          name
              + " is above 20 km if in metres, so it may be in feet or millimetres;"
              + " settle it with --length-unit ft|mm|m");
    }
    if (altitudesOffSteps == 0 && altitudes.getMax() > Math.max(LOW, altitudes.getMin())) {
      warnings.accept(
          name
              + " was read as metres, but goes in steps of 25, as an aircraft's does in feet;"
              + " settle it with --length-unit ft|m");
    }
  }

  private boolean isCommon(long count) {
    return count * 5 > poses;
  }
}
