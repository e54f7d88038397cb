package io.nearmiss.core.track;

import io.nearmiss.core.era.Eras;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.schemas.StatusType;
import org.jspecify.annotations.Nullable;

/** Decides what a body did between two poses, and after its last: it moved, held, or was absent. */
final class MotionRules {
  /** Lets a step at exactly {@code max_speed} join, whatever the rounding. */
  private static final double SPEED_SLACK = 1 + 1e-9;

  /** A pose further than these from the held one, noise aside, shows that the body moved. */
  private static final double HOLD_SLACK = 0.2;

  private static final double HOLD_SLACK_TURN = Math.toRadians(20);

  private final Eras eras;
  private final Scene scene;
  private final Fitter fitter;
  private final Sweeper sweeper;
  private final TrackListener listener;

  MotionRules(Eras eras, TrackListener listener) {
    this.eras = eras;
    this.scene = eras.current().scene();
    this.fitter = new Fitter(scene);
    this.sweeper = new Sweeper(eras, listener);
    this.listener = listener;
  }

  /** A pose's model, or null if the scene has none for it. */
  @Nullable Model modelOf(Track track, ReceivedPose pose) {
    Fix previous = track.newest();
    return previous != null && previous.namedModel().equals(pose.model())
        ? model(previous)
        : scene.modelFor(pose.body(), pose.model());
  }

  /** Takes a pose that is newer than its body's newest, and any later ones that are held back. */
  void use(Track track, ReceivedPose pose, PoseQueue later) {
    Fix previous = track.newest();
    Model model = modelOf(track, pose);
    if (model == null) {
      // It was admitted under the scene before a restore.
      listener.rejected(Admission.unknownModel(pose));
      return;
    }
    Fitter.Fitted fitted = fitter.fit(track, pose, later, model);
    if (fitted.guess()) {
      track.countLeftOut();
    } else {
      arrive(track, previous, fitted.fix(), fitted.moving());
    }
    if (fitted.outlier()) {
      track.countOutlier();
      listener.passedOver();
    }
    listener.used();
  }

  private void arrive(Track track, @Nullable Fix previous, Fix next, boolean moving) {
    Model model = model(next);
    if (previous != null) {
      bridge(track, previous, next);
    }
    if (track.newest() == null) {
      listener.status(BodyStatus.found(track.body(), next, model));
    } else if (track.doubt() != null) {
      listener.status(BodyStatus.resumed(track.body(), next, model, track.doubt()));
    }
    track.arriveAt(next, moving);
  }

  void silentUntil(Track track, long watermark) {
    Fix newest = track.newest();
    if (newest == null || watermark < newest.time() + model(newest).maxGap()) {
      return;
    }
    doubtHoldIfMoving(track, newest);
    if (watermark >= newest.time() + hold(track, newest)) {
      vanish(track, newest);
      lose(track, newest);
    } else if (watermark >= HoldGrid.after(track.sweptTo())) {
      sweeper.hold(track, newest, HoldGrid.atOrBefore(watermark), Ending.GOES_ON);
    }
  }

  /** The watermark at which silence next means something. */
  long nextDue(Track track) {
    Fix newest = track.newest();
    if (newest == null) {
      return Long.MAX_VALUE;
    }
    Model model = model(newest);
    long holdStep = Math.min(HoldGrid.after(track.sweptTo()), newest.time() + hold(track, newest));
    return Math.max(newest.time() + model.maxGap(), holdStep);
  }

  void reconfigure(Track track) {
    Fix stored = track.newest();
    if (stored == null) {
      return;
    }
    Scene former = eras.previous().scene();
    Model model = scene.modelFor(track.body(), stored.namedModel());
    if (model == null || scene.hasObstacle(track.body())) {
      drop(track, stored, "the new scene has no model for this body");
    } else if (!Relocation.isPossible(former, scene)) {
      drop(track, stored, "the new scene has another origin");
    } else {
      carryOver(track, stored.withModel(model.index()), former);
    }
  }

  private void carryOver(Track track, Fix stored, Scene former) {
    Relocation relocation = new Relocation(former, scene, stored.reportedSite());
    Fix newest = relocation.of(stored);
    track.carryOver(newest, !relocation.changesNothing());
    if (track.sweptTo() > newest.time() && track.sweptTo() >= newest.time() + hold(track, newest)) {
      sweeper.withdraw(track, newest);
      lose(track, newest);
    }
  }

  private void drop(Track track, Fix last, String why) {
    sweeper.withdraw(track, last);
    listener.status(BodyStatus.dropped(track.body(), last, why));
    track.lose();
  }

  /** Accounts for the time between two consecutive poses: a move, a hold or an absence. */
  private void bridge(Track track, Fix previous, Fix next) {
    Model model = model(previous);
    boolean sameSite = previous.site().equals(next.site());
    // A hold that has begun rules out a join even if a restore has raised max_gap since.
    boolean inTime =
        next.time() - previous.time() <= model.maxGap() && track.sweptTo() == previous.time();
    double speed = previous.speedTo(next);
    boolean jumps = sameSite && inTime && speed > model.maxSpeed() * SPEED_SLACK;
    boolean joins = sameSite && inTime && !jumps;
    boolean holds = !joins && next.time() <= previous.time() + hold(track, previous);
    if (!inTime) {
      doubtHoldIfMoving(track, previous);
    }
    if (jumps) {
      listener.status(BodyStatus.jumped(track.body(), previous, next, model, speed));
    } else if (!joins
        && track.doubt() == null
        && (holds ? belies(track, previous, next) : inTime)) {
      listener.status(BodyStatus.skipped(track.body(), previous, next, model));
    }
    if (joins) {
      sweeper.move(track, fitter.departure(track, previous, next), next, speed);
    } else if (holds) {
      sweeper.hold(track, previous, next.time(), sameSite ? Ending.GOES_ON : Ending.LEAVES);
      track.countHold(next.time() - previous.time(), !inTime);
    } else {
      vanish(track, previous);
      if (!inTime) {
        lose(track, previous);
      }
      return;
    }
    if (!sameSite || previous.model() != next.model() || !previous.group().equals(next.group())) {
      listener.presenceEnded(track.endPresence());
    }
  }

  /** Whether the body cannot be trusted to have stood at one fix until the next. */
  private boolean belies(Track track, Fix held, Fix next) {
    if (!held.site().equals(next.site())) {
      return track.isMoving();
    }
    return held.distanceTo(next) > HOLD_SLACK + 4 * model(held).noise()
        || held.turnTo(next) > HOLD_SLACK_TURN;
  }

  private void doubtHoldIfMoving(Track track, Fix last) {
    if (track.isMoving() && track.doubt() == null && hold(track, last) > model(last).maxGap()) {
      track.doubt(StatusType.SILENT);
      listener.status(BodyStatus.silent(track.body(), last, model(last)));
    }
  }

  /** How long the body stays in view after its newest fix. */
  private long hold(Track track, Fix newest) {
    return track.hold(model(newest));
  }

  private void vanish(Track track, Fix last) {
    sweeper.hold(track, last, last.time() + hold(track, last), Ending.VANISHES);
    listener.presenceEnded(track.endPresence());
  }

  private void lose(Track track, Fix last) {
    boolean doubtful = track.isMoving() || track.doubt() != null;
    listener.status(BodyStatus.lost(track.body(), last, model(last), hold(track, last), doubtful));
    track.lose();
  }

  private Model model(Fix fix) {
    return scene.models().get(fix.model());
  }
}
