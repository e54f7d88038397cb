package io.nearmiss.app.incident;

import io.nearmiss.schemas.Event;
import java.util.Locale;

/** The worst that happened in an incident, from the mildest. An incident counts once, as this. */
public enum Outcome {
  /** A contact was foreseen. A warning stands beside the pair's encounters and is not one. */
  WARNING,
  NEAR_MISS,
  /** A body entered an area that is not solid, or left a fence. */
  BREACH,
  COLLISION;

  private final String key = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** The name in addresses and style sheets, such as {@code near-miss}. */
  public String key() {
    return key;
  }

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
