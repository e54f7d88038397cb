package io.nearmiss.core.estimate;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Follows one body through noisy positions, in constant time and memory a pose.
 *
 * <p>It is an interacting multiple model filter: one Kalman filter for each {@link Gait}, weighed
 * by how well each foresees the positions. So it averages long while the body stands or keeps its
 * course, and follows closely when it turns. Any later poses that it is shown then correct the
 * estimate in hindsight, which removes a filter's lag.
 */
public final class Estimator {
  /** A position that is passed over this many times in a row is where the body is. */
  private static final int MOST_OUTLIERS = 2;

  /** Jumps and wild first poses are rare, so the later poses must fit one this much better. */
  private static final double ODDS_AGAINST_RIVAL = 100;

  /** A belief of less weight is not worth following through the later poses. */
  private static final double NEGLIGIBLE = 1e-4;

  /** The time over which a gait must last for its belief to hold in hindsight. */
  private static final double HINDSIGHT_SECONDS = 0.8;

  private final Sensor sensor;

  /** One for each gait, with weights that sum to 1. Empty before the first pose. */
  private List<Belief> beliefs;

  /** Counts the positions in a row that no belief could use, twice if they agree. */
  private int doubts;

  /** Whether the beliefs rest on one position, and so know nothing of the velocity. */
  private boolean young = true;

  /** Makes an estimator whose first call of {@link #next} must be for {@code first}. */
  public Estimator(double noise, ReceivedPose first) {
    this(new Sensor(noise, first), List.of());
  }

  private Estimator(Sensor sensor, List<Belief> beliefs) {
    this.sensor = sensor;
    this.beliefs = beliefs;
  }

  public boolean hasNoise(double noise) {
    return sensor.hasNoise(noise);
  }

  /**
   * Takes the body's next pose.
   *
   * @param later the poses that follow it in the same frame, as far as they are known
   */
  public Estimate next(ReceivedPose pose, PoseQueue later) {
    boolean first = beliefs.isEmpty();
    boolean repeated = !first && sensor.lastReported(pose);
    double belief = first ? 1 : follow(pose, repeated);
    // A wild position is confirmed by one that follows on from it, not by its repeat or another.
    doubts = belief > 0 ? 0 : doubts + (doubts == 0 || (!repeated && followsOn()) ? 2 : 1);
    if (first) {
      beliefs = startAt(pose, sensor.jitter());
    }
    Belief best = inHindsight(beliefs, pose.time(), later);
    if (first || belief == 0) {
      // The later poses tell whether a first pose was wild, or one that seemed so began a jump.
      List<Belief> rivals = startAt(pose, first ? sensor.outlierVariance() : sensor.jitter());
      Belief rival = inHindsight(rivals, pose.time(), later);
      if (rival.weight > best.weight * ODDS_AGAINST_RIVAL
          || doubts >= 2 * (MOST_OUTLIERS + later.size())) {
        beliefs = rivals;
        young = true;
        best = rival;
        belief = 1;
        doubts = 0;
      }
    }
    return new Estimate(
        new Vector3(best.x, best.y, best.z),
        new Vector3(best.vx, best.vy, best.vz),
        Math.sqrt(Math.max(0, best.positionVariance) + sensor.drift()),
        Math.sqrt(Math.max(0, best.velocityVariance)),
        belief == 0
            || (belief < 0.5 && later.isEmpty())
            || best.squaredDistanceTo(pose) > Sensor.GATE * (sensor.jitter() + sensor.drift()));
  }

  /** Moves the beliefs on to a pose. Returns the weight of those that could use it. */
  private double follow(ReceivedPose pose, boolean repeated) {
    double seconds = (double) (pose.time() - sensor.time()) / 1e6;
    sensor.observe(pose);
    List<Belief> next = new ArrayList<>(beliefs.size());
    for (Gait gait : Gait.ALL) {
      Belief belief = new Belief();
      for (int i = 0; i < beliefs.size(); i++) {
        Belief former = beliefs.get(i);
        // After one pose the speed is only each gait's prior. Mixing them now would give every gait
        // the widest one's variance.
        double turns = Gait.ALL.get(i).turnsInto(gait, young ? 0 : seconds);
        belief.add(former, former.weight * turns, sensor.axes());
      }
      belief.predict(gait, seconds);
      next.add(belief);
    }
    boolean stale = repeated && doubts == 0 && isUnderWay();
    double used = 0;
    double total = 0;
    for (Belief belief : next) {
      if (!stale && belief.update(pose, sensor, seconds)) {
        used += belief.weight;
      }
      total += belief.weight;
    }
    for (Belief belief : next) {
      // No gait is ever ruled out for good.
      belief.weight = Math.max(belief.weight / total, 1e-12);
    }
    beliefs = next;
    young = false;
    return used / total;
  }

  private boolean isUnderWay() {
    Belief all = merged();
    return all.vx * all.vx + all.vy * all.vy + all.vz * all.vz > all.velocityVariance;
  }

  private boolean followsOn() {
    Belief all = merged();
    return sensor.lastStepWasAbout(new Vector3(all.vx, all.vy, all.vz));
  }

  private Belief merged() {
    Belief all = new Belief();
    beliefs.forEach(belief -> all.add(belief, belief.weight, sensor.axes()));
    return all;
  }

  /** Each gait may have lasted through the later poses, or have given way to a manoeuvre. */
  private Belief inHindsight(List<Belief> now, long time, PoseQueue later) {
    Belief all = new Belief();
    Belief changing = new Belief();
    for (int i = 0; i < now.size(); i++) {
      Gait gait = Gait.ALL.get(i);
      Belief belief = now.get(i);
      double lasts = gait.turnsInto(gait, HINDSIGHT_SECONDS);
      changing.add(belief, belief.weight * (1 - lasts), sensor.axes());
      if (belief.weight > NEGLIGIBLE) {
        Belief kept = belief.inHindsight(gait, time, later, sensor);
        all.add(kept, kept.weight * lasts, sensor.axes());
      }
    }
    Belief changed = changing.inHindsight(Gait.MANOEUVRING, time, later, sensor);
    all.add(changed, Math.max(changed.weight, Double.MIN_NORMAL), sensor.axes());
    return all;
  }

  private List<Belief> startAt(ReceivedPose pose, double variance) {
    List<Belief> fresh = new ArrayList<>();
    for (Gait gait : Gait.ALL) {
      Belief belief = new Belief();
      belief.weight = 1.0 / Gait.ALL.size();
      belief.x = pose.x();
      belief.y = pose.y();
      belief.z = pose.z();
      belief.positionVariance = variance;
      belief.velocityVariance = gait.firstSpeed * gait.firstSpeed;
      fresh.add(belief);
    }
    return fresh;
  }

  public void writeTo(DataOutput out) throws IOException {
    sensor.writeTo(out);
    Fields.writeList(out, beliefs, Belief::writeTo);
    out.writeByte(doubts);
    out.writeBoolean(young);
  }

  public static Estimator readFrom(DataInput in) throws IOException {
    Estimator estimator = new Estimator(Sensor.readFrom(in), Fields.readList(in, Belief::readFrom));
    estimator.doubts = in.readByte();
    estimator.young = in.readBoolean();
    return estimator;
  }
}
