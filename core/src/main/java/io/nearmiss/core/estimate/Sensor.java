package io.nearmiss.core.estimate;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * What is known of the error in one body's positions. The user states its size. How much of it is
 * jitter, which averages out, and how much is drift, which does not, is learnt from the positions.
 */
final class Sensor {
  /** No position is an outlier unless its squared distance is this many times its variance. */
  static final double GATE = 14;

  private static final double DENSITY_AT_GATE = StrictMath.exp(-GATE / 2);

  /** The jitter is learnt from about this many positions. */
  private static final int MEMORY = 50;

  /** The stated noise counts as this many positions until real ones outweigh it. */
  private static final int PRIOR = 3;

  /** The jitter is taken as this many times what was seen, since a sample of it may be low. */
  private static final double CAUTION = 2;

  private static final double LEAST_JITTER_SHARE = 0.01;

  private final double variance;
  private double seenJitter;
  private int samples = PRIOR;

  /** A bit for each axis along which the position has changed. Tags on a floor give no height. */
  private int varied;

  private long time;
  private Vector3 position;

  /** The velocity and the seconds of the step to {@link #position}; no seconds before the first. */
  private Vector3 stepVelocity = Vector3.ZERO;

  private double stepSeconds;

  Sensor(double noise, ReceivedPose first) {
    this(varianceOf(noise), first.time(), new Vector3(first.x(), first.y(), first.z()));
  }

  private Sensor(double variance, long time, Vector3 position) {
    this.variance = variance;
    this.seenJitter = variance;
    this.time = time;
    this.position = position;
  }

  boolean hasNoise(double noise) {
    return variance == varianceOf(noise);
  }

  /** Nothing is measured to better than a micrometre, and the filters divide by this. */
  private static double varianceOf(double noise) {
    return Math.max(noise * noise, 1e-12);
  }

  /** The time of the last position. */
  long time() {
    return time;
  }

  boolean lastReported(ReceivedPose report) {
    return report.x() == position.x() && report.y() == position.y() && report.z() == position.z();
  }

  /** Learns from how far the last position lies off the line between its neighbours. */
  void observe(ReceivedPose report) {
    Vector3 next = new Vector3(report.x(), report.y(), report.z());
    Vector3 step = next.minus(position);
    double seconds = (double) (report.time() - time) / 1e6;
    Vector3 velocity = step.times(1 / seconds);
    varied |= (step.x() == 0 ? 0 : 1) | (step.y() == 0 ? 0 : 2) | (step.z() == 0 ? 0 : 4);
    if (stepSeconds > 0 && !lastReported(report)) {
      Vector3 kink = velocity.minus(stepVelocity);
      double before = 1 / stepSeconds;
      double after = 1 / seconds;
      double gain = 2 * (before * before + before * after + after * after);
      samples = Math.min(samples + 1, MEMORY);
      seenJitter += (Math.min(kink.dot(kink) / gain / axes(), 3 * variance) - seenJitter) / samples;
    }
    time = report.time();
    position = next;
    stepVelocity = velocity;
    stepSeconds = seconds;
  }

  /**
   * Whether the step between the last two positions is one that a body at a velocity could take.
   */
  boolean lastStepWasAbout(Vector3 velocity) {
    Vector3 change = stepVelocity.minus(velocity);
    double ofNoise = 2 * jitter() / (stepSeconds * stepSeconds);
    return change.dot(change) < GATE * (ofNoise + Gait.MANOEUVRING.agility * 2 * stepSeconds);
  }

  int axes() {
    return (varied & 7) == 7 ? 3 : 2;
  }

  /** The variance of the error that is new in each position. */
  double jitter() {
    return Math.min(variance, Math.max(CAUTION * seenJitter, LEAST_JITTER_SHARE * variance));
  }

  /** The variance of the error that no averaging removes. */
  double drift() {
    return variance - jitter();
  }

  /** The variance of an outlier, which lands some ten times the noise away. */
  double outlierVariance() {
    return 100 * variance;
  }

  /** The density of outliers: that at the edge of what a sudden move could explain. */
  double outlierLikelihood(double seconds) {
    double reach = Gait.ABRUPT.agility * seconds * seconds * seconds / 3;
    return DENSITY_AT_GATE * peakLikelihood(1 / (jitter() + reach));
  }

  /** A Gaussian's density at its mean, in a unit that keeps the product of many within range. */
  double peakLikelihood(double precision) {
    double ratio = variance * precision;
    return axes() == 2 ? ratio : ratio * Math.sqrt(ratio);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeDouble(variance);
    out.writeLong(time);
    Fields.writeVector(out, position);
    out.writeDouble(seenJitter);
    out.writeByte(samples);
    out.writeByte(varied);
    Fields.writeVector(out, stepVelocity);
    out.writeDouble(stepSeconds);
  }

  static Sensor readFrom(DataInput in) throws IOException {
    Sensor sensor = new Sensor(in.readDouble(), in.readLong(), Fields.readVector(in));
    sensor.seenJitter = in.readDouble();
    sensor.samples = in.readByte();
    sensor.varied = in.readByte();
    sensor.stepVelocity = Fields.readVector(in);
    sensor.stepSeconds = in.readDouble();
    return sensor;
  }
}
