package io.nearmiss.core.estimate;

import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReceivedPose;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A Gaussian over position and velocity, with a weight among its rivals. The axes are alike and
 * independent, so one 2 × 2 covariance serves all three.
 */
final class Belief {
  /** How far a body that stands may shuffle, in m²/s. */
  private static final double SHUFFLE = 0.0005;

  double weight;
  double x;
  double y;
  double z;
  double vx;
  double vy;
  double vz;
  double positionVariance;
  double covariance;
  double velocityVariance;

  /** The surprise of the positions taken in since the weight was last brought up to date. */
  private double surprises;

  /** Belief in nothing, to which others can be added. */
  Belief() {}

  Belief(Belief other) {
    weight = other.weight;
    x = other.x;
    y = other.y;
    z = other.z;
    vx = other.vx;
    vy = other.vy;
    vz = other.vz;
    positionVariance = other.positionVariance;
    covariance = other.covariance;
    velocityVariance = other.velocityVariance;
  }

  /** Merges another in, keeping the mean of the two and their spread over {@code axes} axes. */
  void add(Belief other, double otherWeight, int axes) {
    if (otherWeight <= 0) {
      return;
    }
    weight += otherWeight;
    double share = otherWeight / weight;
    double dx = other.x - x;
    double dy = other.y - y;
    double dz = other.z - z;
    double dvx = other.vx - vx;
    double dvy = other.vy - vy;
    double dvz = other.vz - vz;
    double spread = share * (1 - share) / axes;
    positionVariance +=
        share * (other.positionVariance - positionVariance)
            + spread * (dx * dx + dy * dy + dz * dz);
    covariance +=
        share * (other.covariance - covariance) + spread * (dx * dvx + dy * dvy + dz * dvz);
    velocityVariance +=
        share * (other.velocityVariance - velocityVariance)
            + spread * (dvx * dvx + dvy * dvy + dvz * dvz);
    shift(share, 0, dx, dy, dz);
    shift(0, share, dvx, dvy, dvz);
  }

  /** Lets time pass. */
  void predict(Gait gait, double seconds) {
    boolean stops = gait == Gait.STILL;
    // A body that comes to rest does so halfway, on average.
    double moving = stops ? seconds / 2 : seconds;
    shift(moving, 0, vx, vy, vz);
    positionVariance += moving * (2 * covariance + moving * velocityVariance);
    if (stops) {
      positionVariance += SHUFFLE * seconds;
      vx = vy = vz = covariance = velocityVariance = 0;
    } else {
      double added = gait.agility * seconds;
      positionVariance += added * seconds * seconds * (1.0 / 3);
      covariance += seconds * (velocityVariance + added / 2);
      velocityVariance += added;
    }
  }

  /**
   * Takes in a reported position by the Kalman update, and is weighed by how well it foresaw it.
   * Returns false, having learnt nothing, if the position is better explained as an outlier.
   */
  boolean update(ReceivedPose report, Sensor sensor, double seconds) {
    boolean used =
        takeIn(
            report.x() - x,
            report.y() - y,
            report.z() - z,
            sensor,
            seconds,
            1 / (positionVariance + sensor.jitter()));
    weigh();
    return used;
  }

  /** Takes a residual. The precision is one over its variance. */
  private boolean takeIn(
      double dx, double dy, double dz, Sensor sensor, double seconds, double precision) {
    double surprise = (dx * dx + dy * dy + dz * dz) * precision;
    double peak = sensor.peakLikelihood(precision);
    if (surprise > Sensor.GATE) {
      double asOutlier = sensor.outlierLikelihood(seconds);
      if (asOutlier > peak * falloff(surprise)) {
        weight *= asOutlier;
        return false;
      }
    }
    weight *= peak;
    surprises += surprise;
    correct(positionVariance, covariance, precision, dx, dy, dz);
    return true;
  }

  private void weigh() {
    weight *= falloff(surprises);
    surprises = 0;
  }

  /**
   * About exp(-surprise / 2), as the 1,024th power of a small step. That is the same on every
   * machine, and far cheaper than StrictMath.
   */
  private static double falloff(double surprise) {
    double factor = Math.max(0, 1 - surprise / 2_048);
    for (int i = 0; i < 10; i++) {
      factor *= factor;
    }
    return factor;
  }

  /**
   * What this belief becomes in hindsight, if the body kept to one gait through some later poses:
   * the fixed-point smoother.
   */
  Belief inHindsight(Gait gait, long time, PoseQueue later, Sensor sensor) {
    Belief then = new Belief(this);
    Belief now = new Belief(this);
    // The covariances of the position and the velocity then with the position and the velocity now.
    double pp = positionVariance;
    double pv = covariance;
    double vp = covariance;
    double vv = velocityVariance;
    long reached = time;
    double jitter = sensor.jitter();
    for (int i = 0; i < later.size(); i++) {
      double seconds = (double) (later.time(i) - reached) * 1e-6;
      reached = later.time(i);
      now.predict(gait, seconds);
      pp += seconds * pv;
      vp += seconds * vv;
      double precision = 1 / (now.positionVariance + jitter);
      double positionGain = now.positionVariance * precision;
      double velocityGain = now.covariance * precision;
      double dx = later.x(i) - now.x;
      double dy = later.y(i) - now.y;
      double dz = later.z(i) - now.z;
      if (now.takeIn(dx, dy, dz, sensor, seconds, precision)) {
        then.correct(pp, vp, precision, dx, dy, dz);
        pv -= pp * velocityGain;
        vv -= vp * velocityGain;
        pp -= pp * positionGain;
        vp -= vp * positionGain;
      }
    }
    now.weigh();
    then.weight = now.weight;
    return then;
  }

  /** Corrects by a residual, given its precision and its covariances with position and velocity. */
  private void correct(
      double withPosition, double withVelocity, double precision, double dx, double dy, double dz) {
    double positionGain = withPosition * precision;
    double velocityGain = withVelocity * precision;
    shift(positionGain, velocityGain, dx, dy, dz);
    positionVariance -= positionGain * withPosition;
    covariance -= positionGain * withVelocity;
    velocityVariance -= velocityGain * withVelocity;
  }

  private void shift(double ofPosition, double ofVelocity, double dx, double dy, double dz) {
    x += ofPosition * dx;
    y += ofPosition * dy;
    z += ofPosition * dz;
    vx += ofVelocity * dx;
    vy += ofVelocity * dy;
    vz += ofVelocity * dz;
  }

  double squaredDistanceTo(ReceivedPose report) {
    double dx = report.x() - x;
    double dy = report.y() - y;
    double dz = report.z() - z;
    return dx * dx + dy * dy + dz * dz;
  }

  void writeTo(DataOutput out) throws IOException {
    for (double number :
        new double[] {
          weight, x, y, z, vx, vy, vz, positionVariance, covariance, velocityVariance
        }) {
      out.writeDouble(number);
    }
  }

  static Belief readFrom(DataInput in) throws IOException {
    Belief belief = new Belief();
    belief.weight = in.readDouble();
    belief.x = in.readDouble();
    belief.y = in.readDouble();
    belief.z = in.readDouble();
    belief.vx = in.readDouble();
    belief.vy = in.readDouble();
    belief.vz = in.readDouble();
    belief.positionVariance = in.readDouble();
    belief.covariance = in.readDouble();
    belief.velocityVariance = in.readDouble();
    return belief;
  }
}
