package io.nearmiss.core.track;

import io.nearmiss.core.era.Eras;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Durations;
import io.nearmiss.schemas.RejectionReason;

/**
 * The first stage: puts each body's poses in order, and hands them and its silences to the {@link
 * MotionRules}, which turn them into sweeps. One per thread.
 *
 * <p>The watermark is the time up to which all poses have arrived. The events depend on the
 * accepted poses alone, not on when or how often the watermark moves.
 */
public final class Tracker {
  /** The watermark before anything is known. */
  public static final long NO_WATERMARK = Long.MIN_VALUE;

  private final long reorder;
  private final long lateness;
  private final MotionRules motion;
  private final RejectionRules rejections;
  private final TrackListener listener;
  private final PoseQueue none = new PoseQueue();

  /**
   * A pose waits until its body and the whole input, which is {@code lateness} ahead of the
   * watermark, have got {@code reorder} further. Both are microseconds.
   */
  public Tracker(Eras eras, long reorder, long lateness, TrackListener listener) {
    this.reorder = reorder;
    this.lateness = lateness;
    this.motion = new MotionRules(eras, listener);
    this.rejections = new RejectionRules(eras.current().scene(), listener);
    this.listener = listener;
  }

  /**
   * Once the watermark is this far past a moment, every sweep that holds the moment has been given.
   */
  public static long longestDelay(Scene scene) {
    return scene.models().stream().mapToLong(Model::maxGap).reduce(HoldGrid.STEP, Math::max)
        + (scene.models().stream().anyMatch(Hindsight::helps) ? Hindsight.LONGEST : 0);
  }

  /** When a new era can begin, given the latest end of any sweep so far. */
  public static long changeoverAfter(long sweptTo) {
    return HoldGrid.after(sweptTo);
  }

  /** Takes what {@link Admission} made of a record. */
  public void accept(Track track, Reading reading, long watermark) {
    if (reading instanceof ReceivedPose pose) {
      accept(track, pose, watermark);
      noteArrival(track, pose.time(), pose.source());
    } else if (reading instanceof Unusable unusable) {
      rejections.rejected(track, unusable, watermark);
      if (unusable.time() != null && !track.body().isEmpty()) {
        noteArrival(track, unusable.time(), unusable.source());
      }
    }
  }

  private void noteArrival(Track track, long time, RecordSource source) {
    if (source.arrival() != RecordSource.NO_ARRIVAL
        && track.reception().arrived(time, source.arrival())) {
      listener.sighted(
          new Sighting(track.body(), track.presenceSoFar(), track.reception().takeDelay()));
    }
  }

  private void accept(Track track, ReceivedPose pose, long watermark) {
    if (pose.time() <= watermark && !track.isRepeatedBy(pose)) {
      String behind = Durations.format(watermark - pose.time());
      String detail =
          "it came "
              + behind
              + " too late; set clock_offsets if the body's clock is slow, or else raise --lateness";
      rejections.rejected(track, pose.reject(RejectionReason.LATE, detail), watermark);
    } else if (reorder == 0 && track.oldestWaiting() == Long.MAX_VALUE) {
      judge(track, pose);
    } else {
      track.enqueue(pose);
      release(track, sortedUpTo(track, watermark));
    }
  }

  /** Draws the conclusions from there being no more poses up to the watermark. */
  public void advance(Track track, long watermark) {
    release(track, watermark);
    Hindsight hindsight = track.hindsight();
    if (hindsight != null) {
      hindsight.releaseUpTo(watermark, (pose, later) -> motion.use(track, pose, later));
    }
    // A pose that is still held back will end the silence, so silence counts only up to it.
    motion.silentUntil(
        track,
        hindsight == null || hindsight.oldest() > watermark ? watermark : hindsight.oldest() - 1);
    rejections.advance(track, watermark);
  }

  /**
   * The watermark at which {@link #advance} next has something to do, unless a pose comes first.
   */
  public long nextDue(Track track) {
    long due = motion.nextDue(track);
    Hindsight hindsight = track.hindsight();
    if (hindsight != null && due >= hindsight.oldest()) {
      due = hindsight.due();
    }
    return Math.min(track.oldestWaiting(), Math.min(due, rejections.nextDue(track)));
  }

  /** Carries a track that was stored under another scene over to the current one. */
  public void reconfigure(Track track) {
    motion.reconfigure(track);
  }

  private long sortedUpTo(Track track, long watermark) {
    if (reorder == 0) {
      return Long.MAX_VALUE;
    }
    // In a backlog, one partition's poses of a body may come long before another's.
    long newest = track.newestWaiting();
    return watermark == NO_WATERMARK
        ? NO_WATERMARK
        : Math.min(newest, watermark + lateness) - reorder;
  }

  private void release(Track track, long upTo) {
    for (ReceivedPose pose = track.dequeueUpTo(upTo);
        pose != null;
        pose = track.dequeueUpTo(upTo)) {
      judge(track, pose);
    }
  }

  private void judge(Track track, ReceivedPose pose) {
    long newest = track.newestAccepted();
    if (pose.time() > newest) {
      use(track, pose);
    } else if (track.isRepeatedBy(pose)) {
      track.countRepeat();
      listener.repeated();
    } else if (pose.time() == newest) {
      reject(track, pose, RejectionReason.CONFLICT, "another pose of this body has the same time");
    } else {
      String older = Durations.format(newest - pose.time());
      String advice = "key by body or set --reorder, unless the body's clock jumped";
      reject(
          track,
          pose,
          RejectionReason.OUT_OF_ORDER,
          "it is " + older + " older than its body's newest; " + advice);
    }
  }

  private void use(Track track, ReceivedPose pose) {
    Model model = motion.modelOf(track, pose);
    boolean noisy = model != null && model.noise() > 0;
    Hindsight hindsight = track.hindsight();
    if (hindsight == null && !noisy) {
      motion.use(track, pose, none);
      return;
    }
    hindsight = hindsight == null ? new Hindsight(pose) : hindsight;
    hindsight.add(
        pose,
        model != null && Hindsight.helps(model),
        (held, later) -> motion.use(track, held, later));
    track.hindsight(noisy ? hindsight : null);
  }

  private void reject(Track track, ReceivedPose pose, RejectionReason reason, String detail) {
    rejections.rejected(track, pose.reject(reason, detail), Tracker.NO_WATERMARK);
  }
}
