package io.nearmiss.app.incident;

import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a warning foresaw.
 *
 * @param timeToContact in seconds, as the warning began; null if only its CLEARED was read
 * @param place where the contact was foreseen; null likewise
 * @param leastTimeToContact the least so far, in seconds
 * @param leadTime the seconds from the warning until it came true; null if it has not
 */
public record Forecast(
    @Nullable Double timeToContact,
    @Nullable Vector3 place,
    double leastTimeToContact,
    @Nullable Double leadTime) {

  /** Null for an event that is no part of a warning. */
  static @Nullable Forecast shownBy(Event event) {
    Double least =
        event.getMinTimeToContact() == null
            ? event.getTimeToContact()
            : event.getMinTimeToContact();
    if (least == null) {
      return null;
    }
    Double leadTime = least == 0 ? secondsToLeast(event) : null;
    return event.getType() == EventType.WARNING && event.getContactPoint() != null
        ? new Forecast(
            event.getTimeToContact(), Closest.vector(event.getContactPoint()), least, leadTime)
        : new Forecast(null, null, least, leadTime);
  }

  private static double secondsToLeast(Event event) {
    return event.getStarted() == null || event.getMinTime() == null
        ? 0
        : (double) (Micros.of(event.getMinTime()) - Micros.of(event.getStarted())) / 1e6;
  }

  /** Whether the pair did come within the rule's limit. */
  public boolean cameTrue() {
    return leastTimeToContact == 0;
  }

  Forecast plus(Forecast other) {
    Forecast opening =
        timeToContact == null
                || (other.timeToContact != null && other.timeToContact < timeToContact)
            ? other
            : this;
    return new Forecast(
        opening.timeToContact,
        opening.place,
        Math.min(leastTimeToContact, other.leastTimeToContact),
        Stream.of(leadTime, other.leadTime)
            .filter(Objects::nonNull)
            .min(Double::compare)
            .orElse(null));
  }
}
