package io.nearmiss.app.notify;

import io.nearmiss.core.text.Counts;
import java.util.Locale;

/** What an alert is about, with the most urgent first. */
enum AlertType {
  COLLISION("collision", "collisions"),
  MONITOR("failure of the monitor", "failures of the monitor"),
  BREACH("breach", "breaches"),
  POSSIBLE_CONTACT("possible contact", "possible contacts"),
  UNWATCHED("loss of a body", "losses of a body"),
  NEAR_MISS("near miss", "near misses"),
  WARNING("warning", "warnings"),
  /** The end of a {@link #MONITOR} or an {@link #UNWATCHED}. */
  RECOVERED("recovery", "recoveries"),
  TEST("test", "tests");

  private final String one;
  private final String many;

  AlertType(String one, String many) {
    this.one = one;
    this.many = many;
  }

  String count(long count) {
    return Counts.count(count, one, many);
  }

  /** The name in flags and in JSON. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
