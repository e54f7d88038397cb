package io.nearmiss.app.report;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.text.CodePoints;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.util.Comparator;
import java.util.function.UnaryOperator;

/**
 * What is known of one encounter. Its events may come in any order and more than once, and the
 * first or the last may be missing.
 */
final class Incident {
  /** Collisions, deepest first, and then near misses, closest first. */
  static final Comparator<Incident> WORST_FIRST =
      Comparator.comparing((Incident each) -> !each.collided)
          .thenComparingDouble(each -> each.distance)
          .thenComparingLong(each -> each.start)
          .thenComparing(each -> each.id);

  /** Two classes, in code-point order. */
  record ClassPair(String first, String second) {
    Html html() {
      return Html.of("{} – {}", Html.name(first), Html.name(second));
    }
  }

  /** Metres and microseconds: far past any admitted pose, and well within what a plot can scale. */
  private static final double FARTHEST = 1e12;

  private static final long LATEST = Long.MAX_VALUE / 8;

  final String id;
  final String site;
  final String a;
  final String b;
  String classA = "";
  String classB = "";
  long start = Long.MAX_VALUE;
  long end = Long.MIN_VALUE;
  boolean ended;
  boolean endedUnwatched;
  boolean collided;
  boolean held;

  /** The least distance, with its time and place; before the end, the least at any event. */
  double distance = Double.POSITIVE_INFINITY;

  long time;
  Vector3 point = Vector3.ZERO;

  /** At the first contact or, if there was none, at the first event. */
  double closingSpeed;

  private int firstSeq = Integer.MAX_VALUE;
  private int firstContactSeq = Integer.MAX_VALUE;

  /** {@code shared} gives one copy of each name, so that a million incidents stay small. */
  Incident(Event event, UnaryOperator<String> shared) {
    id = event.getEncounter();
    site = shared.apply(event.getSite());
    a = shared.apply(event.getA());
    b = shared.apply(event.getB());
  }

  void add(Event event, UnaryOperator<String> shared) {
    EventType type = event.getType();
    long at = Micros.of(event.getTime());
    start = Math.min(start, Micros.of(requireNonNullElse(event.getStarted(), event.getTime())));
    end = Math.max(end, at);
    held |= event.getHeld();
    collided |=
        type == EventType.COLLISION
            || type == EventType.SEPARATED
            || Boolean.TRUE.equals(event.getCollided());
    if (event.getSeq() < firstSeq) {
      firstSeq = event.getSeq();
      classA = shared.apply(event.getClassA());
      classB = shared.apply(event.getClassB());
      closingSpeed = firstContactSeq == Integer.MAX_VALUE ? event.getClosingSpeed() : closingSpeed;
    }
    if (type == EventType.COLLISION && event.getSeq() < firstContactSeq) {
      firstContactSeq = event.getSeq();
      closingSpeed = event.getClosingSpeed();
    }
    if (type == EventType.ENDED) {
      ended = true;
      endedUnwatched = event.getReason() != EndReason.APART;
      distance = requireNonNullElse(event.getMinDistance(), event.getDistance());
      time = Micros.of(requireNonNullElse(event.getMinTime(), event.getTime()));
      point = event.getMinPoint() == null ? midway(event) : vector(event.getMinPoint());
    } else if (!ended
        && (event.getDistance() < distance || (event.getDistance() == distance && at < time))) {
      distance = event.getDistance();
      time = at;
      point = midway(event);
    }
    if (!(Math.abs(distance) + point.length() <= FARTHEST && start >= -LATEST && end <= LATEST)) {
      throw new UnusableInputException(
          "encounter " + id + " has a time, a place or a distance that no run could have given");
    }
  }

  ClassPair classes() {
    return CodePoints.compare(classA, classB) <= 0
        ? new ClassPair(classA, classB)
        : new ClassPair(classB, classA);
  }

  Plot.Point place() {
    return new Plot.Point(point.x(), point.y());
  }

  Html pair() {
    return Html.of("{} and {}", Html.name(a), Html.name(b));
  }

  private static Vector3 midway(Event event) {
    return vector(event.getPointA()).plus(vector(event.getPointB())).times(0.5);
  }

  private static Vector3 vector(Vector stored) {
    return new Vector3(stored.getX(), stored.getY(), stored.getZ());
  }
}
