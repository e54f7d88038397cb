package io.nearmiss.core.track;

import io.nearmiss.core.pose.Unusable;
import io.nearmiss.schemas.Status;

/** Receives what a {@link Tracker} makes of poses and of silence. */
public interface TrackListener {
  void swept(Sweep sweep);

  default void status(Status status) {}

  default void presenceEnded(PresenceInterval presence) {}

  default void sighted(Sighting sighting) {}

  /** Every pose leads to one call of this, {@link #repeated} or {@link #rejected}. */
  default void used() {}

  /** A pose that was used was taken for an outlier, or for stale. */
  default void passedOver() {}

  default void repeated() {}

  default void rejected(Unusable pose) {}
}
