package io.nearmiss.formats.decode;

import io.nearmiss.core.pose.PoseLimits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Tells a value that is unknown from one that a body never has. A forklift with an empty height is
 * on the floor, but a drone that has given heights has not dived to it.
 */
public final class Blanks {
  private static final int MOST_BODIES = 100_000;

  // What a record can show of its body.
  static final int HEIGHT = 1;
  static final int NO_HEIGHT = 2;
  static final int TURN = 4;
  static final int NO_TURN = 8;

  /** All that each body's records have shown. */
  private final Map<String, Integer> bodies = new HashMap<>();

  private boolean anyHeight;

  /** Whether a record that shows these could be refused. */
  boolean mayRefuse(int traits) {
    return anyHeight && (traits & NO_HEIGHT) != 0;
  }

  /** Notes what a record shows, unless it lacks the height of a body that has given one. */
  boolean admit(String body, int traits) {
    int known = bodies.getOrDefault(body, 0);
    if (mayRefuse(traits) && (known & HEIGHT) != 0) {
      return false;
    }
    anyHeight |= (traits & HEIGHT) != 0;
    if (known != 0 || (bodies.size() < MOST_BODIES && PoseLimits.fits(body))) {
      bodies.put(body, known | traits);
    }
    return true;
  }

  /**
   * Whether a body was put at height zero before it gave its first height. Reading the same records
   * again, with this object, rejects those poses.
   */
  public boolean guessedWrongly() {
    return first(HEIGHT | NO_HEIGHT, 0).isPresent();
  }

  void review(boolean geographic, Consumer<String> warnings) {
    if (geographic && first(HEIGHT, 0).isPresent()) {
      first(NO_HEIGHT, HEIGHT)
          .map(id -> id + " never gives an altitude, as others do, and is put at z = 0")
          .ifPresent(warnings);
    }
    first(TURN | NO_TURN, 0)
        .map(
            id ->
                id
                    + " gives no orientation in some rows, where it is turned to face along x;"
                    + " 'heading: travel' on its model does without one")
        .ifPresent(warnings);
  }

  private Optional<String> first(int with, int without) {
    return bodies.entrySet().stream()
        .filter(entry -> (entry.getValue() & (with | without)) == with)
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder())
        .map(BadValue::quote);
  }
}
