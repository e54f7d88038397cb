package io.nearmiss.core.pose;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.RejectionReason;
import org.jspecify.annotations.Nullable;

/** Every check of a pose that needs no memory of other poses. Thread-safe. */
public final class Admission {
  /** Below this a quaternion is rounding noise, and its direction means nothing. */
  private static final double LEAST_QUATERNION = 1e-9;

  private final Scene scene;

  public Admission(Scene scene) {
    this.scene = scene;
  }

  /** Adds the scene's {@code clock_offsets} to a reading's time. This comes before all else. */
  public Reading correctClock(Reading reading) {
    long offset = scene.clockOffset(reading.trackKey());
    if (offset != 0 && reading instanceof ReceivedPose pose) {
      return pose.withTime(pose.time() + offset);
    }
    if (offset != 0 && reading instanceof Unusable bad && bad.time() != null) {
      return new Unusable(
          bad.source(), bad.reason(), bad.detail(), bad.body(), bad.time() + offset);
    }
    return reading;
  }

  /** Returns the pose with a unit quaternion, or why it cannot be used. */
  public Reading admit(ReceivedPose pose) {
    Unusable fault = faultInNames(pose);
    if (fault == null) {
      fault = faultInNumbers(pose);
    }
    if (fault == null) {
      fault = faultAgainstScene(pose);
    }
    return fault != null ? fault : normalised(pose);
  }

  /** Admits a pose, and passes on what is already unusable. */
  public Reading admit(Reading reading) {
    return reading instanceof ReceivedPose pose ? admit(pose) : reading;
  }

  private static @Nullable Unusable faultInNames(ReceivedPose pose) {
    String fault = pose.body().isEmpty() ? "body is empty" : faultInName("body", pose.body());
    if (fault != null) {
      return new Unusable(pose.source(), RejectionReason.BAD_ID, fault);
    }
    fault = faultInName("site", pose.site());
    if (fault == null) {
      fault = faultInName("model", pose.model());
    }
    if (fault == null) {
      fault = faultInName("group", pose.group());
    }
    return fault == null ? null : pose.reject(RejectionReason.BAD_ID, fault);
  }

  private static @Nullable String faultInName(String field, String name) {
    if (name.length() > PoseLimits.MAX_ID_LENGTH) {
      return field
          + " has "
          + name.length()
          + " characters; the limit is "
          + PoseLimits.MAX_ID_LENGTH;
    }
    for (int i = 0; i < name.length(); ) {
      int point = name.codePointAt(i);
      boolean halfAPair = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
      if (Character.isISOControl(point) || halfAPair) {
        return String.format("%s holds U+%04X, which is not printable text", field, point);
      }
      i += Character.charCount(point);
    }
    return null;
  }

  private static @Nullable Unusable faultInNumbers(ReceivedPose pose) {
    if (pose.time() > PoseLimits.MAX_TIME || pose.time() < -PoseLimits.MAX_TIME) {
      return new Unusable(
          pose.source(),
          RejectionReason.TOO_FAR,
          "time is more than 8,000 years from 1970; check its unit (--time-unit)",
          pose.body(),
          null);
    }
    double farthest = largest(pose.x(), pose.y(), pose.z(), 0);
    double quaternion = largest(pose.qx(), pose.qy(), pose.qz(), pose.qw());
    if (!Double.isFinite(farthest) || !Double.isFinite(quaternion)) {
      String part = Double.isFinite(farthest) ? "orientation" : "position";
      return pose.reject(RejectionReason.NOT_FINITE, "the " + part + " is not a finite number");
    }
    if (farthest > PoseLimits.MAX_COORDINATE) {
      return pose.reject(
          RejectionReason.TOO_FAR,
          "a coordinate of " + farthest + " m is past the limit of 1e8; check --length-unit");
    }
    if (quaternion < LEAST_QUATERNION) {
      return pose.reject(
          RejectionReason.ZERO_QUATERNION, "the quaternion is zero; no rotation is 0, 0, 0, 1");
    }
    return null;
  }

  private @Nullable Unusable faultAgainstScene(ReceivedPose pose) {
    if (scene.hasObstacle(pose.body())) {
      return pose.reject(
          RejectionReason.OBSTACLE_NAME, "the scene has an obstacle named '" + pose.body() + "'");
    }
    return scene.modelFor(pose.body(), pose.model()) == null ? unknownModel(pose) : null;
  }

  /** The rejection of a pose for which the scene has no model. */
  public static Unusable unknownModel(ReceivedPose pose) {
    return pose.reject(
        RejectionReason.UNKNOWN_MODEL,
        pose.model().isEmpty()
            ? "no model's match takes '" + pose.body() + "'; add one to the scene"
            : "the scene has no model named '" + pose.model() + "'; --map model=- goes by the id");
  }

  private static ReceivedPose normalised(ReceivedPose pose) {
    double lengthSquared =
        pose.qx() * pose.qx()
            + pose.qy() * pose.qy()
            + pose.qz() * pose.qz()
            + pose.qw() * pose.qw();
    return Math.abs(lengthSquared - 1) < 1e-15 ? pose : pose.with(pose.transform());
  }

  /** The largest magnitude; NaN if any is. */
  private static double largest(double a, double b, double c, double d) {
    return Math.max(Math.max(Math.abs(a), Math.abs(b)), Math.max(Math.abs(c), Math.abs(d)));
  }
}
