package io.nearmiss.core.track;

import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.StatusType;

/** Decides when a body counts as unwatched because its poses come and are all rejected. */
final class RejectionRules {
  /** Fewer in a row may be strays from a feed that is otherwise sound. */
  private static final int STEADY = 3;

  /** How long an absent body's first rejections wait for a good pose before they are reported. */
  private static final long PATIENCE = 2_000_000;

  /** A body that has sent nothing for this long is forgotten. */
  private static final long MEMORY = 60_000_000;

  private final Scene scene;
  private final TrackListener listener;

  RejectionRules(Scene scene, TrackListener listener) {
    this.scene = scene;
    this.listener = listener;
  }

  void rejected(Track track, Unusable pose, long watermark) {
    listener.rejected(pose);
    // The time of a pose that was rejected for its time says nothing about now.
    Long stated = pose.reason() == RejectionReason.FUTURE ? null : pose.time();
    long time = stated == null ? watermark : Math.max(stated, watermark);
    if (track.body().isEmpty() || time == Tracker.NO_WATERMARK) {
      return;
    }
    Reception reception = track.reception();
    reception.rejected(time, pose.detail());
    Fix newest = track.newest();
    if (reception.rejectedInARow() >= STEADY
        && (newest == null || time > newest.time() + scene.models().get(newest.model()).maxGap())) {
      report(track);
    }
  }

  void advance(Track track, long watermark) {
    Reception reception = track.reception();
    long due = nextDue(track);
    if (due != Long.MAX_VALUE && due <= watermark) {
      report(track);
      if (watermark >= reception.lastRejected() + MEMORY) {
        listener.status(BodyStatus.lostWhileRejected(track));
        track.trust();
      }
    }
  }

  long nextDue(Track track) {
    Reception reception = track.reception();
    if (reception.rejectedInARow() == 0 || track.isPresent()) {
      return Long.MAX_VALUE;
    }
    return track.doubt() == StatusType.REJECTED
        ? reception.lastRejected() + MEMORY
        : reception.rejectedSince() + PATIENCE;
  }

  private void report(Track track) {
    if (track.doubt() != StatusType.REJECTED) {
      track.doubt(StatusType.REJECTED);
      listener.status(BodyStatus.rejected(track));
    }
  }
}
