package io.nearmiss.app.oracle;

import static io.nearmiss.app.oracle.Encounter.micros;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Holds one pair's encounters against brute force, both ways: every sampled moment must be in the
 * state that the events claim, and every event must be true of its own moment. Within a millimetre
 * of a threshold either answer is right, so a graze cannot make the check flaky.
 */
record PairCheck(
    Timeline a, Timeline b, List<Encounter> encounters, Scene scene, Distances distances) {
  static final double TOLERANCE = 0.001;
  private static final long STEP = Long.getLong("nearmiss.oracle.step", 5000);

  /** The first thing found wrong with a pair. */
  static final class Disagreement extends Exception {
    private static final long serialVersionUID = 1;
    final long time;

    Disagreement(long time, String message) {
      super(message);
      this.time = time;
    }
  }

  void run() throws Disagreement {
    long previousEnd = Long.MIN_VALUE;
    for (Encounter encounter : encounters) {
      require(encounter.followsTheGrammar(), encounter.start(), "the grammar is broken");
      require(encounter.start() >= previousEnd, encounter.start(), "two encounters overlap");
      previousEnd = encounter.end();
      for (Event event : encounter.events()) {
        checkEvent(event);
      }
      checkSummary(encounter);
    }
    for (long time : sampleTimes(a, b, STEP)) {
      checkMoment(time);
    }
  }

  /** A dense grid, and the microseconds on both sides of every change. */
  static long[] sampleTimes(Timeline a, Timeline b, long step) {
    long[] changes =
        Stream.of(a, b)
            .flatMap(timeline -> timeline.stretches().values().stream())
            .filter(stretch -> !stretch.isObstacle())
            .flatMapToLong(s -> LongStream.of(s.first(), s.last()))
            .flatMap(time -> LongStream.of(time - 1, time, time + 1))
            .sorted()
            .toArray();
    long end = changes[changes.length - 1];
    LongStream grid = LongStream.iterate(changes[0], time -> time < end, time -> time + step);
    return LongStream.concat(LongStream.of(changes), grid).sorted().toArray();
  }

  private void checkMoment(long time) throws Disagreement {
    Moment moment = momentAt(time);
    boolean near = false;
    boolean colliding = false;
    for (Encounter encounter : encounters) {
      if (time < encounter.start() || time > encounter.end()) {
        continue;
      }
      boolean watched = isOn(encounter.first().getSite(), moment);
      near |= watched;
      colliding |= watched && encounter.isCollidingAt(time, end -> time <= end);
      if (time < encounter.end()) {
        require(watched, time, "an encounter goes on unwatched");
        require(moment.excess(scene.hysteresis()) < TOLERANCE, time, "ENDED is missing or late");
        require(
            moment.distance() < scene.hysteresis() + TOLERANCE
                || !encounter.isCollidingAt(time, end -> time < end),
            time,
            "SEPARATED is missing or late");
        require(
            moment.distance() > encounter.last().getMinDistance() - TOLERANCE,
            time,
            "min_distance is not the least");
      }
    }
    if (moment != null && moment.excess(0) < TOLERANCE) {
      require(near || moment.excess(0) > -TOLERANCE, time, "NEAR_MISS is missing or late");
      require(colliding || moment.distance() > -TOLERANCE, time, "COLLISION is missing or late");
    }
  }

  private void checkEvent(Event event) throws Disagreement {
    long time = micros(event.getTime());
    String site = event.getSite();
    Moment now = momentAt(time);
    EventType type = event.getType();
    if (type == EventType.NEAR_MISS || type == EventType.COLLISION) {
      require(isOn(site, now), time, type + " comes while the pair is not watched");
      double beyond = type == EventType.COLLISION ? now.distance() : now.excess(0);
      require(beyond < TOLERANCE, time, type + " is invented or early");
      require(event.getReason() == null, time, type + " has a reason");
      String wrong = wrongField(event, now);
      require(wrong == null, time, type + " has the wrong " + wrong);
      return;
    }

    // A watch ends on its last microsecond (a hold runs out) or just after it (a new pose comes).
    Moment last = isOn(site, now) ? now : momentAt(time - 1);
    require(isOn(site, last), time, type + " comes after the watch had ended");
    boolean watchEnds = !isOn(site, now) || (lapsesAt(time) && !isOn(site, momentAt(time + 1)));
    EndReason reason = watchEnds ? EndReason.UNWATCHED : EndReason.APART;
    require(event.getReason() == reason, time, type + " should have the reason " + reason);
    if (!watchEnds) {
      double hysteresis = scene.hysteresis();
      double beyond =
          type == EventType.ENDED ? now.excess(hysteresis) : now.distance() - hysteresis;
      require(beyond > -TOLERANCE, time, type + " is invented or early");
    }
    String wrong = wrongField(event, last);
    require(wrong == null, time, type + " has the wrong " + wrong);
  }

  private boolean lapsesAt(long time) {
    return a.at(time + 1) == null || b.at(time + 1) == null;
  }

  /** The name of a field that does not describe this moment, or null. */
  private String wrongField(Event event, Moment moment) {
    Vector3 pointA = vector(event.getPointA());
    Vector3 pointB = vector(event.getPointB());
    Vector3 normal = vector(event.getNormal());
    Vector3 closing =
        moment.a.velocityOf(pointA, moment.time).minus(moment.b.velocityOf(pointB, moment.time));
    Double vertical = event.getThresholdVertical();
    if (!agree(event.getDistance(), moment.distance())) {
      return "distance";
    }
    if (!agree(event.getThreshold(), moment.limit.horizontal())
        || (vertical == null
            ? moment.limit.isUpright()
            : !agree(vertical, moment.limit.vertical()))) {
      return "threshold";
    }
    if (!event.getClassA().equals(moment.a.className())
        || !event.getClassB().equals(moment.b.className())) {
      return "classes";
    }
    if (distances.toPoint(moment.a.shape(), moment.atA, pointA) > TOLERANCE
        || distances.toPoint(moment.b.shape(), moment.atB, pointB) > TOLERANCE) {
      return "points";
    }
    if (!agree(normal.length(), 1)
        || !agree(pointA.plus(normal.times(event.getDistance())).minus(pointB).length(), 0)) {
      return "normal";
    }
    if (Math.abs(event.getClosingSpeed() - closing.dot(normal)) > 0.01) {
      return "closing_speed; it is " + closing.dot(normal);
    }
    // A last pose with no hold is there for an instant, which may count as holding or not.
    boolean mayHold = moment.a.holding() || moment.b.holding();
    boolean holds =
        Stream.of(moment.a, moment.b).anyMatch(s -> s.holding() && s.model().hold() > 0);
    return (event.getHeld() ? mayHold : !holds) ? null : "held";
  }

  private void checkSummary(Encounter encounter) throws Disagreement {
    Event ended = encounter.last();
    long end = encounter.end();
    require(micros(ended.getStarted()) == encounter.start(), end, "started is wrong");
    require(ended.getCollided() == (encounter.events().size() > 2), end, "collided is wrong");
    long minTime = micros(ended.getMinTime());
    require(minTime >= encounter.start() && minTime <= end, end, "min_time is outside");
    // The least may be the limit that a stretch tends to as the next pose comes.
    boolean reached =
        Stream.of(momentAt(minTime), momentAt(minTime - 1))
            .filter(Objects::nonNull)
            .anyMatch(moment -> agree(moment.distance(), ended.getMinDistance()));
    require(reached, minTime, "the distance at min_time is not min_distance");
  }

  private Moment momentAt(long time) {
    return Moment.of(a, b, time, scene, distances);
  }

  private void require(boolean holds, long time, String fault) throws Disagreement {
    if (!holds) {
      StringBuilder message = new StringBuilder(fault).append(" at ").append(time);
      for (long near = time - 1; near <= time + 1; near++) {
        message.append("\n  ").append(Objects.toString(momentAt(near), "not watched at " + near));
      }
      throw new Disagreement(time, message.toString());
    }
  }

  private static boolean isOn(String site, Moment moment) {
    return moment != null && moment.site.equals(site);
  }

  private static boolean agree(double reported, double actual) {
    return Math.abs(reported - actual) <= TOLERANCE;
  }

  private static Vector3 vector(Vector vector) {
    return new Vector3(vector.getX(), vector.getY(), vector.getZ());
  }
}
