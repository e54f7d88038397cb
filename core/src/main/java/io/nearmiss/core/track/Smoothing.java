package io.nearmiss.core.track;

import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A least-squares straight line through a body's recent positions. */
final class Smoothing {
  /** The line's position at the newest time, with the reported orientation, and its speed. */
  record Fit(Transform pose, double speed, @Nullable Vector3 velocity) {}

  private record Position(long time, double x, double y, double z) {}

  private final Deque<Position> past = new ArrayDeque<>();

  /** Takes in a pose and fits the last {@code window} microseconds. One pose alone has no speed. */
  Fit add(long time, Transform pose, long window) {
    past.addLast(new Position(time, pose.x(), pose.y(), pose.z()));
    while (past.getFirst().time() < time - window) {
      past.removeFirst();
    }
    return past.size() == 1 ? new Fit(pose, Double.NaN, null) : fit(time, pose);
  }

  // Everything is taken relative to the newest pose, so that large times and places cost no digits.
  private Fit fit(long now, Transform newest) {
    double sumT = 0;
    double sumTt = 0;
    double[] sum = new double[3];
    double[] sumWithT = new double[3];
    for (Position position : past) {
      double t = (double) (position.time() - now) / 1e6;
      double[] offset = {
        position.x() - newest.x(), position.y() - newest.y(), position.z() - newest.z()
      };
      sumT += t;
      sumTt += t * t;
      for (int axis = 0; axis < 3; axis++) {
        sum[axis] += offset[axis];
        sumWithT[axis] += offset[axis] * t;
      }
    }
    int count = past.size();
    double[] shift = new double[3];
    double[] slopes = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double slope = (count * sumWithT[axis] - sumT * sum[axis]) / (count * sumTt - sumT * sumT);
      shift[axis] = (sum[axis] - slope * sumT) / count;
      slopes[axis] = slope;
    }
    Transform fitted =
        new Transform(
            newest.x() + shift[0],
            newest.y() + shift[1],
            newest.z() + shift[2],
            newest.qx(),
            newest.qy(),
            newest.qz(),
            newest.qw());
    Vector3 velocity = new Vector3(slopes[0], slopes[1], slopes[2]);
    return new Fit(fitted, velocity.length(), velocity);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(past.size());
    for (Position position : past) {
      out.writeLong(position.time());
      out.writeDouble(position.x());
      out.writeDouble(position.y());
      out.writeDouble(position.z());
    }
  }

  static Smoothing readFrom(DataInput in) throws IOException {
    Smoothing smoothing = new Smoothing();
    for (int left = in.readInt(); left > 0; left--) {
      smoothing.past.addLast(
          new Position(in.readLong(), in.readDouble(), in.readDouble(), in.readDouble()));
    }
    return smoothing;
  }
}
