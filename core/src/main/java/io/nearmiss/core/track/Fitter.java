package io.nearmiss.core.track;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.estimate.Estimate;
import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import org.jspecify.annotations.Nullable;

/** Makes fixes of poses: places them, smooths or estimates them, and turns them to their travel. */
final class Fitter {
  /** A body is at rest below these, in metres and radians a second. */
  private static final double REST_SPEED = 0.1;

  private static final double REST_TURN_RATE = Math.toRadians(20);

  /** An estimated speed is real if it is this many times its error. */
  private static final double SIGNIFICANT = 3;

  /** A pose is left out only if this many such intervals fit into {@code max_gap}. */
  private static final double INTERVALS_TO_SPARE = 2.5;

  /**
   * A fix, and what was learnt in making it.
   *
   * @param moving whether the body is on the move there
   * @param outlier whether the pose was passed over; the fix then rests on the other poses
   * @param guess whether the fix is only a prediction, which the next pose can well replace
   */
  record Fitted(Fix fix, boolean moving, boolean outlier, boolean guess) {}

  private final Scene scene;

  Fitter(Scene scene) {
    this.scene = scene;
  }

  /** Fits a pose, given the later poses of its body that are known. */
  Fitted fit(Track track, ReceivedPose pose, PoseQueue later, Model model) {
    Fix previous = track.newest();
    String site = scene.siteOf(pose.site());
    Fix sameSite = previous != null && previous.site().equals(site) ? previous : null;
    boolean afresh = sameSite == null || pose.time() - sameSite.time() > model(sameSite).maxGap();
    Transform reported = pose.transform();
    Fit fit = track.smooth(pose.time(), scene.place(pose.site(), reported), model.smooth(), afresh);
    Estimate estimate =
        track.estimate(
            pose,
            later,
            model.noise(),
            afresh || !requireNonNull(sameSite).reportedSite().equals(pose.site()));
    if (estimate != null) {
      fit = placed(estimate, pose);
    }
    Fix fix =
        new Fix(
            pose.time(),
            pose.site(),
            reported,
            fit,
            site,
            pose.model(),
            model.index(),
            pose.group());
    Fix before = stillThere(track, sameSite, pose.time());
    boolean travels =
        estimate != null
            ? fit.speed() > Math.max(REST_SPEED, SIGNIFICANT * estimate.velocityError())
            : before != null && speed(before, fix) > REST_SPEED;
    if (model.facesTravel()) {
      fix = facingTravel(before, fix, travels);
    }
    boolean turns = before != null && before.turnTo(fix) > REST_TURN_RATE * before.secondsTo(fix);
    boolean outlier = estimate != null && estimate.outlier();
    return new Fitted(
        fix, travels || turns, outlier, outlier && later.isEmpty() && canSpare(sameSite, fix));
  }

  /** The fix from which a move sets out, as that move should be swept. */
  Fix departure(Track track, Fix from, Fix to) {
    Model model = model(from);
    if (model.noise() == 0 && !model.facesTravel()) {
      return from;
    }
    Fit fit = from.fit();
    Vector3 arriving = to.fit().velocity();
    if (fit.uncertainty() > 0 && fit.velocity() != null && arriving != null) {
      fit =
          Fit.moving(
              fit.pose(),
              fit.velocity().plus(arriving).times(0.5),
              Math.max(fit.uncertainty(), to.fit().uncertainty()));
    }
    // A body that sets off or reverses takes its new heading at once. Sweeping the turn would
    // swing its shape through neighbours that it never touched.
    if (model.facesTravel() && (!track.isMoving() || from.turnTo(to) > Math.PI / 2)) {
      fit = fit.facingAs(to.pose());
    }
    return from.with(fit);
  }

  private Fit placed(Estimate estimate, ReceivedPose pose) {
    Vector3 at = estimate.position();
    Transform estimated =
        new Transform(at.x(), at.y(), at.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw());
    return Fit.moving(estimated, estimate.velocity(), estimate.positionError())
        .relocatedTo(scene.place(pose.site(), estimated));
  }

  private static double speed(Fix previous, Fix next) {
    return Double.isNaN(next.fit().speed()) ? previous.speedTo(next) : next.fit().speed();
  }

  /** Nothing is kept of a body that was lost, whether or not the watermark has said so yet. */
  private @Nullable Fix stillThere(Track track, @Nullable Fix previous, long time) {
    if (previous == null) {
      return null;
    }
    Model model = model(previous);
    return time - previous.time() <= Math.max(model.maxGap(), track.hold(model)) ? previous : null;
  }

  private static Fix facingTravel(@Nullable Fix previous, Fix next, boolean travels) {
    Vector3 way = next.fit().velocity();
    if (way == null && previous != null) {
      way = next.pose().position().minus(previous.pose().position());
    }
    // A body that only rises or sinks keeps its heading.
    if (travels && way != null && Math.hypot(way.x(), way.y()) > Math.abs(way.z()) / 2) {
      double half = StrictMath.atan2(way.y(), way.x()) / 2;
      return next.with(
          next.fit()
              .facingAs(new Transform(0, 0, 0, 0, 0, StrictMath.sin(half), StrictMath.cos(half))));
    }
    return previous == null ? next : next.with(next.fit().facingAs(previous.pose()));
  }

  private boolean canSpare(@Nullable Fix previous, Fix next) {
    return previous != null
        && previous.model() == next.model()
        && previous.group().equals(next.group())
        && INTERVALS_TO_SPARE * (double) (next.time() - previous.time())
            <= (double) model(previous).maxGap();
  }

  private Model model(Fix fix) {
    return scene.models().get(fix.model());
  }
}
