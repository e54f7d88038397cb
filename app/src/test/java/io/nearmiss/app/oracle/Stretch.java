package io.nearmiss.app.oracle;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Model;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;

/**
 * What a body or an obstacle does from one pose on, over the microseconds {@code first} to {@code
 * last}, both included.
 *
 * @param arrival when it would reach {@code to}
 * @param site null for an obstacle that is on every site
 * @param model null for an obstacle
 */
record Stretch(
    long first,
    long last,
    long arrival,
    Transform from,
    Transform to,
    boolean holding,
    String site,
    String group,
    String className,
    Shape shape,
    double margin,
    Model model) {

  static Transform transformOf(ReceivedPose p) {
    return new Transform(p.x(), p.y(), p.z(), p.qx(), p.qy(), p.qz(), p.qw());
  }

  boolean isObstacle() {
    return model == null;
  }

  double speed() {
    return isStill() ? 0 : to.position().minus(from.position()).length() * 1e6 / (arrival - first);
  }

  Vector3 velocity() {
    return isStill()
        ? Vector3.ZERO
        : to.position().minus(from.position()).times(1e6 / (arrival - first));
  }

  double stoppingDistance() {
    double v = speed();
    return isObstacle() ? 0 : model.reactionTime() * v + v * v / (2 * model.deceleration());
  }

  /** Turns about one axis by a share of the angle, which is not how the product interpolates. */
  Transform poseAt(long time) {
    if (isStill()) {
      return from;
    }
    double share = (double) (time - first) / (arrival - first);
    Transform step = from.inverse().compose(to);
    Vector3 axis = new Vector3(step.qx(), step.qy(), step.qz()).times(step.qw() < 0 ? -1 : 1);
    double halfAngle = Math.atan2(axis.length(), Math.abs(step.qw())) * share;
    Vector3 turn = axis.length() == 0 ? axis : axis.times(Math.sin(halfAngle) / axis.length());
    Vector3 move = step.position().times(share);
    return from.compose(
        new Transform(
            move.x(), move.y(), move.z(), turn.x(), turn.y(), turn.z(), Math.cos(halfAngle)));
  }

  /** The velocity of the part of the body that is at this point of the site. */
  Vector3 velocityOf(Vector3 point, long time) {
    Vector3 own = poseAt(time).inverse().apply(point);
    return poseAt(time + 1).apply(own).minus(poseAt(time - 1).apply(own)).times(1e6 / 2);
  }

  private boolean isStill() {
    return holding || isObstacle();
  }
}
