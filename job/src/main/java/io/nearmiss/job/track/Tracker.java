package io.nearmiss.job.track;

import io.nearmiss.geometry.Transform;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.pose.Admission;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.scene.Model;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.text.Durations;
import io.nearmiss.job.track.Sweep.Ending;
import io.nearmiss.schemas.RejectionReason;
import java.util.List;

/**
 * The first stage: turns each body's poses, and its silences, into sweeps. One per thread.
 *
 * <p>A <em>floor</em> is the time up to which all poses have arrived. The sweeps depend on the
 * accepted poses alone, not on when or how often the floor moves.
 */
public final class Tracker {
  /** The floor before anything is known. */
  public static final long NO_FLOOR = Long.MIN_VALUE;

  /** Lets a step at exactly {@code max_speed} join, whatever the rounding. */
  private static final double SPEED_SLACK = 1 + 1e-9;

  private static final long LONG_HOLD = 60_000_000;

  private final Scene scene;
  private final long reorder;
  private final long lateness;
  private final Sweeper sweeper;
  private final TrackListener listener;

  /**
   * A pose waits until its body and the whole input, which is {@code lateness} ahead of the floor,
   * have got {@code reorder} further. Both are microseconds.
   */
  public Tracker(Eras eras, long reorder, long lateness, TrackListener listener) {
    this.scene = eras.current().scene();
    this.reorder = reorder;
    this.lateness = lateness;
    this.sweeper = new Sweeper(eras, listener);
    this.listener = listener;
  }

  /** Once the floor is this far past a moment, every sweep that holds the moment has been given. */
  public static long longestDelay(Scene scene) {
    return scene.models().stream().mapToLong(Model::maxGap).reduce(Sweeper.HOLD_STEP, Math::max);
  }

  /** When a new era can begin, given the latest end of any sweep so far. */
  public static long changeoverAfter(long sweptTo) {
    return Sweeper.holdStepAfter(sweptTo);
  }

  /** Takes a pose that has passed {@link Admission}. */
  public void accept(Track track, ReceivedPose pose, long floor) {
    if (pose.time() <= floor && (track.newest == null || !track.newest.isRepeatedBy(pose))) {
      String behind = Durations.format(floor - pose.time());
      reject(pose, RejectionReason.LATE, "it came " + behind + " too late; raise --lateness");
    } else if (reorder == 0 && track.unsorted.isEmpty() && !endsLongHold(track, pose)) {
      judge(track, pose);
    } else {
      List<ReceivedPose> unsorted = track.unsorted;
      int place = unsorted.size();
      while (place > 0 && unsorted.get(place - 1).time() > pose.time()) {
        place--;
      }
      unsorted.add(place, pose);
      release(track, sortedUpTo(track, floor), floor);
    }
  }

  /** Draws the conclusions from there being no more poses up to the floor. */
  public void advance(Track track, long floor) {
    release(track, floor, floor);
    Fix newest = track.newest;
    if (newest == null || floor < newest.time() + model(newest).maxGap()) {
      return;
    }
    if (floor >= newest.time() + model(newest).hold()) {
      vanish(track, newest);
      lose(track, newest);
    } else if (floor >= Sweeper.holdStepAfter(track.sweptTo)) {
      long lastStep = Sweeper.holdStepAfter(floor) - Sweeper.HOLD_STEP;
      sweeper.hold(track, newest, lastStep, Ending.GOES_ON);
    }
  }

  /** The floor at which {@link #advance} next has something to do, unless a pose comes first. */
  public long nextDue(Track track) {
    long due = track.unsorted.isEmpty() ? Long.MAX_VALUE : track.unsorted.get(0).time();
    Fix newest = track.newest;
    if (newest == null) {
      return due;
    }
    Model model = model(newest);
    long holdStep = Math.min(Sweeper.holdStepAfter(track.sweptTo), newest.time() + model.hold());
    return Math.min(due, Math.max(newest.time() + model.maxGap(), holdStep));
  }

  /** Carries a track that was stored under another scene over to the current one. */
  public void reconfigure(Track track) {
    Fix newest = track.newest;
    if (newest == null) {
      return;
    }
    Model model = scene.modelFor(track.body, newest.namedModel());
    boolean holding = track.sweptTo > newest.time();
    if (model == null || scene.hasObstacle(track.body)) {
      sweeper.withdraw(track, newest);
      listener.status(BodyStatus.dropped(track.body, newest));
      track.newest = null;
    } else if (holding && track.sweptTo >= newest.time() + model.hold()) {
      sweeper.withdraw(track, newest);
      lose(track, newest.withModel(model.index()));
    } else {
      track.newest = newest.withModel(model.index());
    }
  }

  private long sortedUpTo(Track track, long floor) {
    if (reorder == 0) {
      return Long.MAX_VALUE;
    }
    // In a backlog, one partition's poses of a body may come long before another's.
    long newest = track.unsorted.get(track.unsorted.size() - 1).time();
    return floor == NO_FLOOR ? NO_FLOOR : Math.min(newest, floor + lateness) - reorder;
  }

  /**
   * After a pause of the whole input, a pose would let out hours of its body's hold at once. It
   * waits while the floor, which moves in steps, lets them out a few at a time.
   */
  private boolean endsLongHold(Track track, ReceivedPose pose) {
    Fix newest = track.newest;
    if (newest == null) {
      return false;
    }
    Model model = model(newest);
    long unswept = Math.min(pose.time(), newest.time() + model.hold()) - track.sweptTo;
    return unswept > model.maxGap() + lateness + LONG_HOLD;
  }

  private void release(Track track, long upTo, long floor) {
    int released = 0;
    for (ReceivedPose pose : track.unsorted) {
      if (pose.time() > upTo || (pose.time() > floor && endsLongHold(track, pose))) {
        break;
      }
      judge(track, pose);
      released++;
    }
    if (released > 0) {
      track.unsorted.subList(0, released).clear();
    }
  }

  private void judge(Track track, ReceivedPose pose) {
    Fix newest = track.newest;
    if (newest == null || pose.time() > newest.time()) {
      use(track, pose);
    } else if (newest.isRepeatedBy(pose)) {
      track.stintRepeats++;
      listener.repeated();
    } else if (pose.time() == newest.time()) {
      reject(pose, RejectionReason.CONFLICT, "another pose of this body has the same time");
    } else {
      String older = Durations.format(newest.time() - pose.time());
      String advice = "key by body or set --reorder, unless the body's clock jumped";
      reject(
          pose,
          RejectionReason.OUT_OF_ORDER,
          "it is " + older + " older than its body's newest; " + advice);
    }
  }

  private void reject(ReceivedPose pose, RejectionReason reason, String detail) {
    listener.rejected(pose.reject(reason, detail));
  }

  private void use(Track track, ReceivedPose pose) {
    Fix previous = track.newest;
    Model model =
        previous != null && previous.namedModel().equals(pose.model())
            ? model(previous)
            : scene.modelFor(pose.body(), pose.model());
    if (model == null) {
      // It was admitted under the scene before a restore.
      listener.rejected(Admission.unknownModel(pose));
      return;
    }
    Fix next = fix(track, pose, model);
    if (previous != null) {
      bridge(track, previous, next);
    }
    if (track.newest == null) {
      track.stintPoses = 0;
      listener.status(BodyStatus.found(track.body, next, model));
    }
    if (track.stintPoses++ == 0) {
      track.stintStart = next.time();
    }
    track.newest = next;
    track.sweptTo = next.time();
    listener.used();
  }

  private Fix fix(Track track, ReceivedPose pose, Model model) {
    Fix previous = track.newest;
    Transform reported = pose.transform();
    Smoothing.Fit fit = new Smoothing.Fit(reported, Double.NaN);
    if (model.smooth() == 0
        || previous == null
        || !previous.site().equals(pose.site())
        || pose.time() - previous.time() > model(previous).maxGap()) {
      track.smoothing = null;
    }
    if (model.smooth() > 0) {
      if (track.smoothing == null) {
        track.smoothing = new Smoothing();
      }
      fit = track.smoothing.add(pose.time(), reported, model.smooth());
    }
    return new Fix(
        pose.time(),
        reported,
        fit.pose(),
        fit.speed(),
        pose.site(),
        pose.model(),
        model.index(),
        pose.group());
  }

  /** Accounts for the time between two consecutive poses: a move, a hold or an absence. */
  private void bridge(Track track, Fix previous, Fix next) {
    Model model = model(previous);
    boolean sameSite = previous.site().equals(next.site());
    // A hold that has begun rules out a join even if a restore has raised max_gap since.
    boolean inTime =
        next.time() - previous.time() <= model.maxGap() && track.sweptTo == previous.time();
    double speed = previous.speedTo(next);
    boolean jumps = sameSite && inTime && speed > model.maxSpeed() * SPEED_SLACK;
    if (jumps) {
      listener.status(BodyStatus.jumped(track.body, next, model, speed));
    }
    if (sameSite && inTime && !jumps) {
      sweeper.move(track, previous, next, speed);
    } else if (next.time() <= previous.time() + model.hold()) {
      sweeper.hold(track, previous, next.time(), sameSite ? Ending.GOES_ON : Ending.LEAVES);
      track.stintHeldGaps += inTime ? 0 : 1;
      track.stintHeld += next.time() - previous.time();
    } else {
      vanish(track, previous);
      if (!inTime) {
        lose(track, previous);
      }
      return;
    }
    if (!sameSite || previous.model() != next.model() || !previous.group().equals(next.group())) {
      endStint(track, previous);
    }
  }

  private void vanish(Track track, Fix last) {
    sweeper.hold(track, last, last.time() + model(last).hold(), Ending.VANISHES);
    endStint(track, last);
  }

  private void lose(Track track, Fix last) {
    listener.status(BodyStatus.lost(track.body, last, model(last)));
    track.newest = null;
  }

  private void endStint(Track track, Fix last) {
    listener.stintEnded(
        new Stint(
            track.body,
            last.site(),
            last.model(),
            last.group(),
            track.stintStart,
            last.time(),
            track.sweptTo,
            track.stintPoses,
            track.stintRepeats,
            track.stintHeldGaps,
            track.stintHeld));
    track.stintPoses = 0;
    track.stintRepeats = 0;
    track.stintHeldGaps = 0;
    track.stintHeld = 0;
  }

  private Model model(Fix fix) {
    return scene.models().get(fix.model());
  }
}
