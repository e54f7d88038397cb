package io.nearmiss.app.incident;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One event of an encounter, without the fields that all its events share.
 *
 * @param time microseconds since the epoch
 * @param heightA the height of a's closest point; likewise {@code heightB}
 */
public record Step(
    int seq,
    EventType type,
    long time,
    String classA,
    String classB,
    double distance,
    double threshold,
    @Nullable Double thresholdVertical,
    double closingSpeed,
    double heightA,
    double heightB,
    @Nullable EndReason reason) {

  /** The later keys only break ties between runs over different poses, so that no order wins. */
  static final Comparator<Step> IN_TIME =
      Comparator.comparingLong(Step::time)
          .thenComparingInt(Step::seq)
          .thenComparing(Step::type)
          .thenComparingDouble(Step::distance)
          .thenComparingDouble(Step::closingSpeed)
          .thenComparingDouble(Step::threshold)
          .thenComparing(Step::toString);

  static Step of(Event event) {
    return new Step(
        event.getSeq(),
        event.getType(),
        Micros.of(event.getTime()),
        event.getClassA().intern(),
        event.getClassB().intern(),
        event.getDistance(),
        event.getThreshold(),
        event.getThresholdVertical(),
        event.getClosingSpeed(),
        event.getPointA().getZ(),
        event.getPointB().getZ(),
        event.getReason());
  }

  /** Whether the two shapes came to touch, or a body entered an area. */
  boolean isContact() {
    return type == EventType.COLLISION || type == EventType.BREACH;
  }

  /** Whether no event of the encounter comes after this one. */
  boolean isEnding() {
    return type == EventType.ENDED || type == EventType.CLEARED;
  }

  /** Each contact takes two places between the first event and the ending, so seq counts them. */
  int contactsSoFar() {
    return isEnding() ? seq / 2 : (seq + 1) / 2;
  }
}
