package io.nearmiss.app.notify;

import io.nearmiss.app.incident.Closest;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.text.Counts;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes alerts of records: who, where, how close and how fast. */
final class Wording {
  private Wording() {}

  static String idOf(Event event) {
    return event.getEncounter() + "/" + event.getSeq();
  }

  static Alert of(AlertType type, Event event) {
    Closest closest = Incident.of(event).closest();
    Vector3 at = closest.point();
    String pair =
        named(event.getA(), event.getClassA()) + " and " + named(event.getB(), event.getClassB());
    String closing =
        (event.getClosingSpeed() < 0 ? "parting" : "closing")
            + format(" at %.1f m/s", Math.abs(event.getClosingSpeed()));
    String gap = format("%.2f m apart", closest.distance());
    String what =
        switch (type) {
          case COLLISION -> "Collision: " + pair + " touched, " + closing;
          case BREACH -> "Breach: " + pair + ", " + closing;
          case POSSIBLE_CONTACT ->
              "Possible contact: %s came to %s, which the noise cannot tell from touching"
                  .formatted(pair, gap);
          case WARNING ->
              format(
                  "Warning: %s are %s, %s, with %.1f s to go",
                  pair, gap, closing, event.getTimeToContact());
          default -> "Near miss: " + pair + " came to " + gap + ", " + closing;
        };
    String where =
        closest.lat() == null
            ? place(at.x(), at.y(), event.getSite())
            : format("lat %.6f, lon %.6f, z %.0f m", closest.lat(), closest.lon(), at.z());
    String doubt = event.getHeld() ? " One of them was silent, and held where last seen." : "";

    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("encounter", event.getEncounter());
    facts.put("site", event.getSite());
    facts.put("a", event.getA());
    facts.put("b", event.getB());
    facts.put("class_a", event.getClassA());
    facts.put("class_b", event.getClassB());
    facts.put("distance", closest.distance());
    facts.put("closing_speed", event.getClosingSpeed());
    facts.put("held", event.getHeld());
    facts.put("x", at.x());
    facts.put("y", at.y());
    facts.put("z", at.z());
    putKnown(facts, "lat", closest.lat());
    putKnown(facts, "lon", closest.lon());
    putKnown(facts, "time_to_contact", event.getTimeToContact());
    // The length keeps the pair (a b, c) apart from (a, b c).
    String subject = "pair " + event.getA().length() + " " + event.getA() + " " + event.getB();
    String text = what + ", at " + where + "." + doubt;
    return new Alert(idOf(event), type, subject, closest.time() / 1_000, text, facts, 0);
  }

  static Alert unwatched(Status status) {
    String why = status.getDetail().isEmpty() ? "it is " + status.getType() : status.getDetail();
    String where =
        status.getX() == null || status.getY() == null
            ? ""
            : " It was last seen at " + place(status.getX(), status.getY(), status.getSite()) + ".";
    return about(
        AlertType.UNWATCHED,
        status,
        "Not watched: " + status.getBody() + " (" + why + ")." + where);
  }

  static Alert watchedAgain(Status status) {
    return about(AlertType.RECOVERED, status, "Watched again: " + status.getBody() + ".");
  }

  /** Rounded down to its largest unit, of which there are at least two. */
  static String duration(long millis) {
    long seconds = millis / 1_000;
    if (seconds < 120) {
      return seconds + " s";
    }
    if (seconds < 2 * 3_600) {
      return seconds / 60 + " min";
    }
    return seconds < 2 * 86_400 ? seconds / 3_600 + " h" : Counts.count(seconds / 86_400) + " days";
  }

  private static Alert about(AlertType type, Status status, String text) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("body", status.getBody());
    facts.put("status", status.getType().name());
    putKnown(facts, "site", status.getSite());
    putKnown(facts, "x", status.getX());
    putKnown(facts, "y", status.getY());
    putKnown(facts, "z", status.getZ());
    return Alert.of(type, "body " + status.getBody(), status.getTime().toEpochMilli(), text, facts);
  }

  private static String named(String id, String className) {
    return id + " (" + className + ")";
  }

  private static String place(double x, double y, @Nullable String site) {
    return format("x %.1f, y %.1f", x, y) + (site == null || site.isEmpty() ? "" : " on " + site);
  }

  private static void putKnown(Map<String, Object> facts, String name, @Nullable Object value) {
    if (value != null) {
      facts.put(name, value);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String form, @Nullable Object... values) {
    return String.format(Locale.ROOT, form, values);
  }
}
