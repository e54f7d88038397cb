package io.nearmiss.core.stage;

import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;

/** Takes all that a stage gives: records for the next stage, and news of coverage. */
public interface StageOutput<O> {
  void emit(O record);

  void status(Status status);

  void rejection(Rejection rejection);

  void presence(PresenceInterval presence);
}
