package io.nearmiss.app.dashboard;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the events so far say of one encounter.
 *
 * @param first its NEAR_MISS, unless that was not read
 * @param closest the event with the least distance
 * @param stamped the Kafka timestamp of {@code first}, near which its poses lie
 * @param abandoned whether it is known to be over though no ENDED has come
 */
record KnownEncounter(
    Event first, Event closest, Event last, boolean touched, long stamped, boolean abandoned) {

  /** An encounter as the page reads it. */
  record View(
      String id,
      String site,
      String a,
      String b,
      String classA,
      String classB,
      boolean open,
      boolean collided,
      boolean held,
      double started,
      double closest,
      @Nullable Double ended,
      @Nullable String reason,
      double distance,
      List<Double> point,
      double threshold,
      @Nullable Double thresholdVertical,
      double closingSpeed) {}

  static KnownEncounter of(Event event, long stamped) {
    return new KnownEncounter(event, event, event, showsContact(event), stamped, false);
  }

  KnownEncounter after(Event event) {
    Event nearer = event.getDistance() < closest.getDistance() ? event : closest;
    return new KnownEncounter(first, nearer, event, touched || showsContact(event), stamped, false);
  }

  KnownEncounter abandon() {
    return new KnownEncounter(first, closest, last, touched, stamped, true);
  }

  String id() {
    return first.getEncounter();
  }

  String site() {
    return first.getSite();
  }

  String a() {
    return first.getA();
  }

  String b() {
    return first.getB();
  }

  boolean isOpen() {
    return !abandoned && ended() == null;
  }

  Instant started() {
    return requireNonNullElse(last.getStarted(), first.getTime());
  }

  @Nullable Instant ended() {
    return last.getType() == EventType.ENDED ? last.getTime() : null;
  }

  Instant closestAt() {
    return requireNonNullElse(last.getMinTime(), closest.getTime());
  }

  View view() {
    Instant ended = ended();
    Vector3 between = vector(closest.getPointA()).plus(vector(closest.getPointB())).times(0.5);
    return new View(
        id(),
        site(),
        a(),
        b(),
        first.getClassA(),
        first.getClassB(),
        isOpen(),
        touched,
        first.getHeld() || closest.getHeld() || last.getHeld(),
        Json.seconds(started()),
        Json.seconds(closestAt()),
        ended == null ? null : Json.seconds(ended),
        ended == null || last.getReason() == null ? null : last.getReason().name(),
        Json.metres(requireNonNullElse(last.getMinDistance(), closest.getDistance())),
        Json.point(last.getMinPoint() == null ? between : vector(last.getMinPoint())),
        first.getThreshold(),
        first.getThresholdVertical(),
        first.getClosingSpeed());
  }

  static Vector3 vector(Vector vector) {
    return new Vector3(vector.getX(), vector.getY(), vector.getZ());
  }

  private static boolean showsContact(Event event) {
    return event.getType() == EventType.COLLISION
        || event.getType() == EventType.SEPARATED
        || Boolean.TRUE.equals(event.getCollided());
  }
}
