package io.nearmiss.formats.read;

import io.nearmiss.core.pose.ReceivedPose;
import org.jspecify.annotations.Nullable;

/** What one body's poses show, in the order of the input, in a few numbers. */
final class BodyPath {
  /** Metres. A shorter step may be noise, and has no direction. */
  private static final double STRIDE = 0.5;

  /** Metres a second. Nothing turns about in one step from this speed. */
  private static final double LEAP_SPEED = 5;

  /** The cosine of 15 degrees. */
  private static final double ALIGNED = 0.966;

  ReceivedPose first;
  ReceivedPose last;
  long poses;

  /** The least x, y and z, and then the greatest. */
  final double[] bounds;

  /** Strides with an orientation; and those along it, across it, and along it as a bearing. */
  long strides;

  long stridesAlong;
  long stridesAcross;
  long stridesByCompass;

  final ClockRestart restart;
  final PathSamples samples = new PathSamples();

  /** The first pose of exactly 0, 0 that it leapt to and came straight back from. */
  @Nullable ReceivedPose dropout;

  private @Nullable ReceivedPose leapToZero;
  private long previousTime;
  private double placedX;
  private double placedY;
  private double strideX;
  private double strideY;

  BodyPath(ReceivedPose pose) {
    first = pose;
    last = pose;
    restart = new ClockRestart(pose.time());
    bounds = new double[] {pose.x(), pose.y(), pose.z(), pose.x(), pose.y(), pose.z()};
    previousTime = pose.time();
    strideX = pose.x();
    strideY = pose.y();
  }

  void add(ReceivedPose pose) {
    long step = pose.time() - previousTime;
    restart.add(pose);
    followDropouts(pose, step);
    samples.add(pose);
    followDirection(pose, step);
    first = pose.time() < first.time() ? pose : first;
    last = pose.time() > last.time() ? pose : last;
    bounds[0] = Math.min(bounds[0], pose.x());
    bounds[1] = Math.min(bounds[1], pose.y());
    bounds[2] = Math.min(bounds[2], pose.z());
    bounds[3] = Math.max(bounds[3], pose.x());
    bounds[4] = Math.max(bounds[4], pose.y());
    bounds[5] = Math.max(bounds[5], pose.z());
    previousTime = pose.time();

    poses++;
  }

  /** Takes in the same body's path from a later file. */
  void join(BodyPath later) {
    first = later.first.time() < first.time() ? later.first : first;
    last = later.last.time() > last.time() ? later.last : last;
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] =
          i < 3 ? Math.min(bounds[i], later.bounds[i]) : Math.max(bounds[i], later.bounds[i]);
    }
    poses += later.poses;
    strides += later.strides;
    stridesAlong += later.stridesAlong;
    stridesAcross += later.stridesAcross;
    stridesByCompass += later.stridesByCompass;
  }

  /** How far it ranged along x, y or z. */
  double extent(int axis) {
    return bounds[axis + 3] - bounds[axis];
  }

  boolean overlaps(BodyPath other) {
    return first.time() < other.last.time() && other.first.time() < last.time();
  }

  private void followDropouts(ReceivedPose pose, long step) {
    if (pose.x() == 0 && pose.y() == 0) {
      if (leapToZero == null
          && step > 0
          && Math.hypot(placedX, placedY) > LEAP_SPEED * (double) step / 1e6) {
        leapToZero = pose;
      }
      return;
    }
    if (leapToZero != null
        && dropout == null
        && 3 * Math.hypot(pose.x() - placedX, pose.y() - placedY) < Math.hypot(placedX, placedY)) {
      dropout = leapToZero;
    }
    leapToZero = null;
    placedX = pose.x();
    placedY = pose.y();
  }

  private void followDirection(ReceivedPose pose, long step) {
    double dx = pose.x() - strideX;
    double dy = pose.y() - strideY;
    double squared = dx * dx + dy * dy;
    if (squared < STRIDE * STRIDE) {
      return;
    }
    strideX = pose.x();
    strideY = pose.y();
    if (step > 0 && pose.qz() != 0) {
      double aheadX = 1 - 2 * (pose.qy() * pose.qy() + pose.qz() * pose.qz());
      double aheadY = 2 * (pose.qx() * pose.qy() + pose.qz() * pose.qw());
      double aligned = ALIGNED * Math.sqrt(squared * (aheadX * aheadX + aheadY * aheadY));
      strides++;
      stridesAlong += Math.abs(dx * aheadX + dy * aheadY) > aligned ? 1 : 0;
      stridesAcross += Math.abs(dx * aheadY - dy * aheadX) > aligned ? 1 : 0;
      stridesByCompass += dx * aheadY + dy * aheadX > aligned ? 1 : 0;
    }
  }
}
