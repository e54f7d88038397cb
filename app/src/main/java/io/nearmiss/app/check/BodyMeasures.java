package io.nearmiss.app.check;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one body's poses under one model show of its sensor and its motion. NaN is "too few to
 * tell".
 */
final class BodyMeasures {
  /**
   * A cubic passes through any four positions, so the fifth shows what smooth motion cannot
   * explain.
   */
  private static final int WINDOW = 5;

  private static final int LEAST_RESIDUALS = 20;

  /** The median length of a plane Gaussian with a standard deviation of 1. */
  private static final double RAYLEIGH_MEDIAN = Math.sqrt(2 * Math.log(2));

  /**
   * The highest speed that four steps in a row reach. A stray pose spoils two, a stale one a third.
   */
  private static final class TopSpeed {
    private final long shortestStep;
    private final double[] latest = {Double.NaN, Double.NaN, Double.NaN, Double.NaN};
    private @Nullable ReceivedPose from;
    private int steps;
    private double value = Double.NaN;

    TopSpeed(long shortestStep) {
      this.shortestStep = shortestStep;
    }

    void add(ReceivedPose pose) {
      if (from != null && pose.time() - from.time() < shortestStep) {
        return;
      }
      if (from != null) {
        Vector3 step = new Vector3(pose.x() - from.x(), pose.y() - from.y(), pose.z() - from.z());
        latest[steps] = step.length() / seconds(from, pose);
        steps = (steps + 1) % latest.length;
        double kept = Math.min(Math.min(latest[0], latest[1]), Math.min(latest[2], latest[3]));
        value = kept <= value ? value : kept;
      }
      from = pose;
    }
  }

  private final Reservoir intervals = new Reservoir();
  private final Reservoir residuals = new Reservoir();
  private final TopSpeed travel = new TopSpeed(500_000);
  private final TopSpeed poseToPose = new TopSpeed(1);
  private final List<ReceivedPose> window = new ArrayList<>(WINDOW + 1);
  private @Nullable ReceivedPose last;
  private long poses;
  private boolean turned;

  /** Poses must come in time order. */
  void add(ReceivedPose pose) {
    if (last != null && pose.time() == last.time()) {
      return;
    }
    poses++;
    travel.add(pose);
    poseToPose.add(pose);
    if (last != null) {
      intervals.add(seconds(last, pose));
      turned |= pose.qx() != last.qx() || pose.qy() != last.qy() || pose.qz() != last.qz();
    }
    // A position that is sent again is no new measurement.
    if (last == null || pose.x() != last.x() || pose.y() != last.y()) {
      window.add(pose);
      if (window.size() == WINDOW) {
        residuals.add(residual());
        window.remove(0);
      }
    }
    last = pose;
  }

  long poses() {
    return poses;
  }

  /** The seconds between poses that this share of the intervals keep within. */
  double interval(double share) {
    return intervals.quantile(share);
  }

  /** The standard deviation, along x or y, of the error that is new in each position. */
  double jitter() {
    return residuals.count() < LEAST_RESIDUALS
        ? Double.NaN
        : residuals.quantile(0.5) / RAYLEIGH_MEDIAN;
  }

  /** Over steps of at least half a second, to which jitter adds little. */
  double topSpeed() {
    return travel.value;
  }

  /** From one pose to the next, jitter included, which is what {@code max_speed} limits. */
  double topStepSpeed() {
    return poseToPose.value;
  }

  boolean turned() {
    return turned;
  }

  /** The window's divided difference, scaled so that independent errors keep their size. */
  private double residual() {
    ReceivedPose first = window.get(0);
    double x = 0;
    double y = 0;
    double squaredWeights = 0;
    for (ReceivedPose pose : window) {
      double weight = 1;
      for (ReceivedPose other : window) {
        weight /= other.time() == pose.time() ? 1 : seconds(other, pose);
      }
      x += weight * (pose.x() - first.x());
      y += weight * (pose.y() - first.y());
      squaredWeights += weight * weight;
    }
    return Math.sqrt((x * x + y * y) / squaredWeights);
  }

  private static double seconds(ReceivedPose from, ReceivedPose to) {
    return (double) (to.time() - from.time()) / 1e6;
  }
}
