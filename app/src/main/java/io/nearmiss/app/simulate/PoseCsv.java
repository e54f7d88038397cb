package io.nearmiss.app.simulate;

import static io.nearmiss.app.simulate.Simulation.POSITION_DECIMALS;
import static io.nearmiss.app.simulate.Simulation.QUATERNION_DECIMALS;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongConsumer;

/**
 * Writes a simulation as CSV. Its ids are plain ASCII and its numbers have fixed decimals, so
 * digits go straight into a buffer, with no quoting and no strings.
 */
final class PoseCsv {
  private static final String HEADER = "time,body,x,y,z,qx,qy,qz,qw,model";
  private static final long[] POWERS_OF_TEN = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000};
  private static final int LONGEST_ROW = 256;

  private final char[] buffer = new char[1 << 16];
  private int length;

  private PoseCsv() {}

  /**
   * Writes the first {@code duration} of a simulation, and returns the number of poses.
   *
   * @param progress is told now and then how many more poses have been written
   */
  static long write(Simulation simulation, Duration duration, Writer out, LongConsumer progress)
      throws IOException {
    PoseCsv csv = new PoseCsv();
    csv.text(HEADER, '\n');
    Instant end = simulation.start().plus(duration);
    long poses = 0;
    long reported = 0;
    for (Pose pose = simulation.next(); pose.getTime().isBefore(end); pose = simulation.next()) {
      csv.row(pose);
      poses++;
      if (csv.length > csv.buffer.length - LONGEST_ROW) {
        csv.drainTo(out);
        // A PrintWriter keeps its faults to itself, such as a pipe that its reader has closed.
        if (out instanceof PrintWriter printer && printer.checkError()) {
          return poses;
        }
        progress.accept(poses - reported);
        reported = poses;
      }
    }
    csv.drainTo(out);
    return poses;
  }

  private void drainTo(Writer out) throws IOException {
    out.write(buffer, 0, length);
    length = 0;
  }

  private void row(Pose pose) {
    Instant time = pose.getTime();
    decimal(Micros.of(time), 6);
    text(pose.getBody(), ',');
    number(pose.getX(), POSITION_DECIMALS);
    number(pose.getY(), POSITION_DECIMALS);
    number(pose.getZ(), POSITION_DECIMALS);
    number(pose.getQx(), QUATERNION_DECIMALS);
    number(pose.getQy(), QUATERNION_DECIMALS);
    number(pose.getQz(), QUATERNION_DECIMALS);
    number(pose.getQw(), QUATERNION_DECIMALS);
    text(pose.getModel(), '\n');
  }

  private void text(String text, char separator) {
    for (int i = 0; i < text.length(); i++) {
      buffer[length++] = text.charAt(i);
    }
    buffer[length++] = separator;
  }

  private void number(double value, int decimals) {
    if (value == (long) value) {
      decimal((long) value, 0);
    } else {
      decimal(Math.round(value * POWERS_OF_TEN[decimals]), decimals);
    }
  }

  /** Writes {@code scaled} / 10^decimals and a comma. */
  private void decimal(long scaled, int decimals) {
    if (scaled < 0) {
      buffer[length++] = '-';
    }
    long rest = Math.abs(scaled);
    int digits = decimals + 1;
    for (long bound = POWERS_OF_TEN[decimals] * 10; bound <= rest; bound *= 10) {
      digits++;
    }
    length += decimals == 0 ? digits : digits + 1;
    int at = length;
    for (int i = 0; i < digits; i++) {
      if (i == decimals && i > 0) {
        buffer[--at] = '.';
      }
      buffer[--at] = (char) ('0' + rest % 10);
      rest /= 10;
    }
    buffer[length++] = ',';
  }
}
