package io.nearmiss.job.track;

import io.nearmiss.job.era.Eras;
import io.nearmiss.job.pose.Admission;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.scene.Model;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.text.Durations;
import io.nearmiss.schemas.RejectionReason;
import java.util.List;

/**
 * The first stage: puts each body's poses in order, and hands them and its silences to the {@link
 * MotionRules}, which turn them into sweeps. One per thread.
 *
 * <p>A <em>floor</em> is the time up to which all poses have arrived. The sweeps depend on the
 * accepted poses alone, not on when or how often the floor moves.
 */
public final class Tracker {
  /** The floor before anything is known. */
  public static final long NO_FLOOR = Long.MIN_VALUE;

  private static final long LONG_HOLD = 60_000_000;

  private final long reorder;
  private final long lateness;
  private final MotionRules motion;
  private final TrackListener listener;

  /**
   * A pose waits until its body and the whole input, which is {@code lateness} ahead of the floor,
   * have got {@code reorder} further. Both are microseconds.
   */
  public Tracker(Eras eras, long reorder, long lateness, TrackListener listener) {
    this.reorder = reorder;
    this.lateness = lateness;
    this.motion = new MotionRules(eras, listener);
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
    motion.silentUntil(track, floor);
  }

  /** The floor at which {@link #advance} next has something to do, unless a pose comes first. */
  public long nextDue(Track track) {
    long due = track.unsorted.isEmpty() ? Long.MAX_VALUE : track.unsorted.get(0).time();
    return Math.min(due, motion.nextDue(track));
  }

  /** Carries a track that was stored under another scene over to the current one. */
  public void reconfigure(Track track) {
    motion.reconfigure(track);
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
    Model model = motion.model(newest);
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
      motion.use(track, pose);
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
}
