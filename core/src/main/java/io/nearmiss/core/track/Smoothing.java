package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A least-squares straight line through a body's recent positions. */
final class Smoothing {

  private record Position(long time, double x, double y, double z) {
    void writeTo(DataOutput out) throws IOException {
      out.writeLong(time);
      out.writeDouble(x);
      out.writeDouble(y);
      out.writeDouble(z);
    }

    static Position readFrom(DataInput in) throws IOException {
      return new Position(in.readLong(), in.readDouble(), in.readDouble(), in.readDouble());
    }
  }

  /**
   * The sums are made afresh this many times while the window turns over. That keeps rounding from
   * building up, and the cost of a pose from growing with the window.
   */
  private static final int RECOUNTS = 64;

  // Where the sums are in their array. The last two have one for each axis.
  private static final int T = 0;
  private static final int T_SQUARED = 1;
  private static final int OFFSET = 2;
  private static final int OFFSET_BY_T = 5;

  private final Deque<Position> past = new ArrayDeque<>();
  private final double[] sums = new double[8];

  /**
   * The sums are relative to this recent position, so that large times and places cost no digits.
   */
  private Position origin = new Position(0, 0, 0, 0);

  private int untilRecount;

  /** Takes in a pose and fits the last {@code window} microseconds. One pose alone has no speed. */
  Fit add(long time, Transform pose, long window) {
    Position newest = new Position(time, pose.x(), pose.y(), pose.z());
    past.addLast(newest);
    count(newest, 1);
    while (past.getFirst().time() < time - window) {
      count(past.removeFirst(), -1);
    }
    untilRecount = Math.min(untilRecount, past.size() / RECOUNTS) - 1;
    if (untilRecount <= 0) {
      origin = newest;
      Arrays.fill(sums, 0);
      past.forEach(position -> count(position, 1));
      untilRecount = past.size() / RECOUNTS;
    }
    return past.size() == 1 ? Fit.exact(pose) : fit(time, pose);
  }

  private void count(Position position, int sign) {
    double t = (double) (position.time() - origin.time()) / 1e6;
    sums[T] += sign * t;
    sums[T_SQUARED] += sign * t * t;
    countAxis(0, sign * (position.x() - origin.x()), t);
    countAxis(1, sign * (position.y() - origin.y()), t);
    countAxis(2, sign * (position.z() - origin.z()), t);
  }

  private void countAxis(int axis, double offset, double t) {
    sums[OFFSET + axis] += offset;
    sums[OFFSET_BY_T + axis] += offset * t;
  }

  private Fit fit(long time, Transform newest) {
    int count = past.size();
    double now = (double) (time - origin.time()) / 1e6;
    double[] shift = new double[3];
    double[] slopes = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double slope =
          (count * sums[OFFSET_BY_T + axis] - sums[T] * sums[OFFSET + axis])
              / (count * sums[T_SQUARED] - sums[T] * sums[T]);
      shift[axis] = (sums[OFFSET + axis] - slope * sums[T]) / count + slope * now;
      slopes[axis] = slope;
    }
    Transform fitted =
        new Transform(
            origin.x() + shift[0],
            origin.y() + shift[1],
            origin.z() + shift[2],
            newest.qx(),
            newest.qy(),
            newest.qz(),
            newest.qw());
    return Fit.moving(fitted, new Vector3(slopes[0], slopes[1], slopes[2]), 0);
  }

  void writeTo(DataOutput out) throws IOException {
    Fields.writeList(out, past, Position::writeTo);
    origin.writeTo(out);
    out.writeInt(untilRecount);
    for (double sum : sums) {
      out.writeDouble(sum);
    }
  }

  static Smoothing readFrom(DataInput in, int version) throws IOException {
    Smoothing smoothing = new Smoothing();
    smoothing.past.addAll(Fields.readList(in, Position::readFrom));
    if (version >= 2) {
      smoothing.origin = Position.readFrom(in);
      smoothing.untilRecount = in.readInt();
      for (int i = 0; i < smoothing.sums.length; i++) {
        smoothing.sums[i] = in.readDouble();
      }
    }
    return smoothing;
  }
}
