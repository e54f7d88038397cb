package io.nearmiss.app.replay;

import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;

/**
 * Receives what a replay gives, one call at a time. Each encounter's events come in order, and so
 * do each body's statuses and presence intervals; there is no order beyond that.
 */
public interface ReplayListener {
  void event(Event event);

  default void status(Status status) {}

  default void rejection(Rejection rejection) {}

  default void presence(PresenceInterval presence) {}
}
