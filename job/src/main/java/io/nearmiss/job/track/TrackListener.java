package io.nearmiss.job.track;

import io.nearmiss.job.pose.Unusable;
import io.nearmiss.schemas.Status;

/** Receives what a {@link Tracker} makes of poses and of silence. */
public interface TrackListener {
  void swept(Sweep sweep);

  default void status(Status status) {}

  default void stintEnded(Stint stint) {}

  /** Every pose leads to one call of this, {@link #repeated} or {@link #rejected}. */
  default void used() {}

  default void repeated() {}

  default void rejected(Unusable pose) {}
}
