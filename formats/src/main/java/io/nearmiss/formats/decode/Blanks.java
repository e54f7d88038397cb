package io.nearmiss.formats.decode;

import io.nearmiss.core.pose.PoseLimits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Tells a value that is unknown from one that a body never has. A forklift with an empty height is
 * on the floor, but a drone that has given heights has not dived to it.
 */
public final class Blanks {
  private static final int MOST_BODIES = 100_000;

  /** What one body's records have held. */
  static final class Body {
    boolean gaveHeight;
    boolean gaveNoHeight;
    boolean gaveTurn;
    boolean gaveNoTurn;
  }

  private final Map<String, Body> bodies = new HashMap<>();

  Body of(String id) {
    Body body = bodies.get(id);
    if (body == null) {
      body = new Body();
      if (bodies.size() < MOST_BODIES && PoseLimits.fits(id)) {
        bodies.put(id, body);
      }
    }
    return body;
  }

  /**
   * Whether a body was put at height zero before it gave its first height. Reading the same records
   * again, with this object, rejects those poses.
   */
  public boolean guessedWrongly() {
    return first(body -> body.gaveHeight && body.gaveNoHeight).isPresent();
  }

  void review(boolean geographic, Consumer<String> warnings) {
    if (geographic && first(body -> body.gaveHeight).isPresent()) {
      first(body -> body.gaveNoHeight && !body.gaveHeight)
          .map(id -> id + " never gives an altitude, as others do, and is put at z = 0")
          .ifPresent(warnings);
    }
    first(body -> body.gaveTurn && body.gaveNoTurn)
        .map(
            id ->
                id
                    + " gives no orientation in some rows, where it is turned to face along x;"
                    + " 'heading: travel' on its model does without one")
        .ifPresent(warnings);
  }

  private Optional<String> first(Predicate<Body> wanted) {
    return bodies.entrySet().stream()
        .filter(entry -> wanted.test(entry.getValue()))
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder())
        .map(BadValue::quote);
  }
}
