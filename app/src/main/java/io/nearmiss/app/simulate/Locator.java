package io.nearmiss.app.simulate;

import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Pose;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One body's positioning sensor, with the faults that such sensors have. */
public final class Locator {
  /**
   * A kind of sensor.
   *
   * @param noise the standard deviation of a position along an axis
   * @param driftShare the share of that variance which wanders slowly
   * @param faultShare the share of its positions that are outliers; as many again are stale
   */
  public record Kind(
      double noise,
      double driftShare,
      double rateHz,
      double faultShare,
      boolean measuresHeight,
      boolean measuresOrientation) {

    /** A UWB tag. */
    public static Kind tag(double noise, double rateHz) {
      return new Kind(noise, 0, rateHz, 0.01, false, false);
    }

    /** A robot's own localisation, as its fleet manager passes it on. */
    public static Kind onboard(double noise, double rateHz) {
      return new Kind(noise, 0, rateHz, 0, false, true);
    }

    /** A satellite receiver with no corrections. */
    public static Kind gnss(double noise, double rateHz) {
      return new Kind(noise, 0.96, rateHz, 0.002, true, true);
    }
  }

  private static final double SHARE_DROPPED = 0.03;
  private static final double SECONDS_BETWEEN_BLACKOUTS = 300;
  private static final double DRIFT_SECONDS = 30;

  private final Kind kind;
  private final SplittableRandom random;
  private double due = Double.NEGATIVE_INFINITY;
  private Vector3 drift;
  private @Nullable Vector3 last;

  public Locator(Kind kind, SplittableRandom random) {
    this.kind = kind;
    this.random = random;
    drift = error(kind.driftShare());
  }

  /** What the sensor reports of a true pose, or null if it reports nothing just then. */
  public @Nullable Pose report(Pose truth) {
    double time = (double) Micros.of(truth.getTime()) / 1e6;
    double interval = 1 / kind.rateHz();
    if (time < due) {
      return null;
    }
    due = time + 0.99 * interval;
    double kept = Math.exp(-interval / DRIFT_SECONDS);
    drift = drift.times(kept).plus(error(kind.driftShare() * (1 - kept * kept)));
    if (happens(interval / SECONDS_BETWEEN_BLACKOUTS)) {
      due += random.nextDouble(0.5, 1.5);
    }
    if (happens(SHARE_DROPPED)) {
      return null;
    }
    if (last == null || !happens(kind.faultShare())) {
      Vector3 position = new Vector3(truth.getX(), truth.getY(), truth.getZ());
      last = position.plus(drift).plus(error(1 - kind.driftShare())).plus(outlier());
    }
    boolean oriented = kind.measuresOrientation();
    return new Pose(
        truth.getTime(),
        truth.getBody(),
        Simulation.roundPosition(last.x()),
        Simulation.roundPosition(last.y()),
        Simulation.roundPosition(last.z()),
        oriented ? truth.getQx() : 0,
        oriented ? truth.getQy() : 0,
        oriented ? truth.getQz() : 0,
        oriented ? truth.getQw() : 1,
        truth.getSite(),
        truth.getModel(),
        truth.getGroup());
  }

  private Vector3 error(double share) {
    return new Vector3(
            random.nextGaussian(),
            random.nextGaussian(),
            kind.measuresHeight() ? random.nextGaussian() : 0)
        .times(kind.noise() * Math.sqrt(share));
  }

  /** A reflected signal puts the body well away from where it is. */
  private Vector3 outlier() {
    if (!happens(kind.faultShare())) {
      return Vector3.ZERO;
    }
    double bearing = random.nextDouble(2 * Math.PI);
    return new Vector3(Math.cos(bearing), Math.sin(bearing), 0)
        .times(random.nextDouble(1, 3) * Math.max(1, 4 * kind.noise()));
  }

  private boolean happens(double probability) {
    return random.nextDouble() < probability;
  }
}
