package io.nearmiss.app.incident;

import io.nearmiss.schemas.Event;

/** The worst that happened in an encounter, from the mildest. An encounter counts once, as this. */
public enum Outcome {
  NEAR_MISS,
  COLLISION;

  /** What one event proves, even if the encounter's other events were never read. */
  static Outcome shownBy(Event event) {
    return switch (event.getType()) {
      case COLLISION, SEPARATED -> COLLISION;
      case NEAR_MISS, ENDED, UNKNOWN ->
          Boolean.TRUE.equals(event.getCollided()) ? COLLISION : NEAR_MISS;
    };
  }
}
