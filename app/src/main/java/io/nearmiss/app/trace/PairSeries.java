package io.nearmiss.app.trace;

import io.nearmiss.app.trace.SweepWindows.Window;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Warn;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pair's measurements at each pose of either body, and wherever it is closest between two. */
final class PairSeries {
  /** Seconds. A contact further ahead than this is not looked for, unless a warning would. */
  private static final double HORIZON = 60;

  /**
   * The pair at one moment.
   *
   * @param threshold null while a rule or a group exempts the pair
   * @param closingSpeed NaN, as is {@code timeToContact}, where the two share only an instant
   * @param timeToContact infinite if they would not meet
   */
  record Sample(
      long time,
      String site,
      double distance,
      @Nullable Clearance threshold,
      double closingSpeed,
      double timeToContact,
      boolean held) {}

  /** Takes the series in order of time. */
  interface Listener {
    void sample(Sample sample);

    /** From this moment until the next sample, the two were not both in view on one site. */
    void gap(long time);
  }

  private final PairRules rules;
  private final Listener listener;
  private final Workspace workspace = new Workspace();
  private final Approach approach = new Approach(workspace);
  private final Separation separation = new Separation();
  private @Nullable CommonMotion previous;

  PairSeries(Scene scene, Listener listener) {
    this.rules = new PairRules(scene);
    this.listener = listener;
  }

  /** Follows a body against another body, or against the obstacle with that id. */
  void play(Iterator<Reading> admitted, String body, String other) {
    Obstacle obstacle =
        rules.scene().obstacles().stream()
            .filter(each -> each.id().equals(other))
            .findAny()
            .orElse(null);
    SweepWindows.play(
        admitted,
        rules.scene(),
        id -> id.equals(body) || id.equals(other),
        window -> {
          List<Sweep> path = window.paths().getOrDefault(body, List.of());
          if (obstacle == null) {
            window.forEachOverlap(
                path, window.paths().getOrDefault(other, List.of()), this::follow);
          } else {
            followAgainst(obstacle, path, window);
          }
        });
  }

  private void followAgainst(Obstacle obstacle, List<Sweep> path, Window window) {
    for (Sweep sweep : path) {
      if (window.holds(sweep.start())
          && (obstacle.site() == null || sweep.site().equals(obstacle.site()))) {
        follow(sweep, CommonMotion.standing(obstacle, rules));
      }
    }
  }

  private void follow(Sweep a, Sweep b) {
    CommonMotion motion = new CommonMotion(a, b);
    if (previous != null && previous.lastMoment() + 1 < motion.start()) {
      listener.gap(previous.lastMoment() + 1);
    }
    previous = motion;
    motion.aim(approach, rules);
    sample(motion, motion.start());
    double closest =
        approach.closest(0, 1, Math.min(approach.distanceAt(0), approach.distanceAt(1)));
    long between = closest == Approach.NEVER ? motion.start() : motion.timeAt(closest);
    if (motion.start() < between && between < motion.end()) {
      sample(motion, between);
    }
    if (motion.start() < motion.end() && motion.lastMoment() == motion.end()) {
      sample(motion, motion.end());
    }
  }

  private void sample(CommonMotion motion, long time) {
    Sweep a = motion.a();
    Sweep b = motion.b();
    double micros = (double) (motion.end() - motion.start());
    double fraction = micros == 0 ? 0 : (double) (time - motion.start()) / micros;
    approach.separationAt(fraction, separation);
    listener.sample(
        new Sample(
            time,
            a.site(),
            separation.distance(),
            rules.threshold(a.state(), b.state()),
            micros == 0 ? Double.NaN : approach.closingSpeedAt(fraction, separation) * 1e6 / micros,
            micros == 0 ? Double.NaN : timeToContact(a, b, time),
            a.held() || b.held()));
  }

  /** As a warning has it: to the limit of the pair's {@code warn}, or else to contact. */
  private double timeToContact(Sweep a, Sweep b, long time) {
    Warn warn = rules.warn(a.state(), b.state());
    double horizon = warn == null ? HORIZON : Math.max(HORIZON, warn.clearingSeconds());
    Shape shape = rules.collider(a.state().collider()).shape();
    Transform pose = a.poseAt(time);
    Collider other = rules.collider(b.state().collider());
    Obstacle obstacle = other.obstacle();
    Shape met =
        obstacle == null
            ? other.shape()
            : obstacle.volume().near(shape, pose, pose, velocity(a).times(horizon));
    return Proximity.timeToContact(
        new TransformedShape(shape, pose),
        velocity(a),
        new TransformedShape(met, b.poseAt(time)),
        velocity(b),
        warn == null ? Clearance.CONTACT : warn.within(),
        horizon,
        separation,
        workspace);
  }

  private Vector3 velocity(Sweep sweep) {
    Transform from = sweep.from();
    Transform to = sweep.to();
    if (rules.collider(sweep.state().collider()).lookAhead() > 0 || from.equals(to)) {
      return sweep.state().velocity();
    }
    return new Vector3(to.x() - from.x(), to.y() - from.y(), to.z() - from.z())
        .times(1e6 / (double) (sweep.end() - sweep.start()));
  }
}
