package io.nearmiss.app.incident;

import io.nearmiss.schemas.Event;

/** The worst that happened in an incident, from the mildest. An incident counts once, as this. */
public enum Outcome {
  /** A contact was foreseen. A warning stands beside the pair's encounters and is not one. */
  WARNING,
  NEAR_MISS,
  /** A body entered an area that is not solid, or left a fence. */
  BREACH,
  COLLISION;

  /** What one event proves, even if the incident's other events were never read. */
  static Outcome shownBy(Event event) {
    return switch (event.getType()) {
      case WARNING, CLEARED -> WARNING;
      case BREACH -> BREACH;
      case COLLISION -> COLLISION;
      case NEAR_MISS, SEPARATED, ENDED, UNKNOWN -> {
        if (Boolean.TRUE.equals(event.getCollided())) {
          yield COLLISION;
        }
        yield Boolean.TRUE.equals(event.getBreached()) ? BREACH : NEAR_MISS;
      }
    };
  }
}
