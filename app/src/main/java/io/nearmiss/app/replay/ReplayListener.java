package io.nearmiss.app.replay;

import io.nearmiss.core.stage.StageOutput;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;

/**
 * Receives what a replay gives, one call at a time. Each encounter's events come in order, and so
 * do each body's statuses and presence intervals; there is no order beyond that.
 */
public interface ReplayListener extends StageOutput<Event> {
  void event(Event event);

  @Override
  default void emit(Event event) {
    event(event);
  }

  @Override
  default void status(Status status) {}

  @Override
  default void rejection(Rejection rejection) {}

  @Override
  default void presence(PresenceInterval presence) {}
}
