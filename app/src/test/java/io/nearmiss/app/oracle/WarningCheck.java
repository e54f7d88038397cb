package io.nearmiss.app.oracle;

import static io.nearmiss.app.oracle.Encounter.micros;
import static io.nearmiss.app.oracle.PairCheck.TOLERANCE;

import io.nearmiss.app.oracle.PairCheck.Disagreement;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Vector;
import java.util.List;
import java.util.stream.Stream;

/**
 * Holds one pair's warnings against brute force, both ways, as {@link PairCheck} does encounters.
 */
record WarningCheck(
    Timeline a, Timeline b, List<Encounter> warnings, Scene scene, Distances distances) {
  private static final long STEP = 25_000;

  void run() throws Disagreement {
    long previousEnd = Long.MIN_VALUE;
    for (Encounter warning : warnings) {
      require(warning.followsTheGrammar(), warning.start(), "the grammar is broken");
      require(warning.start() >= previousEnd, warning.start(), "two warnings overlap");
      previousEnd = warning.end();
      checkRaised(warning.first());
      checkCleared(warning);
    }
    if (scene.rules().stream().anyMatch(rule -> rule.warn() != null)) {
      for (long time : PairCheck.sampleTimes(a, b, STEP)) {
        checkMoment(time);
      }
    }
  }

  private void checkMoment(long time) throws Disagreement {
    Moment moment = warnedAt(time);
    for (Encounter warning : warnings) {
      if (warning.start() <= time && time < warning.end()) {
        require(
            moment != null && moment.site.equals(warning.first().getSite()),
            time,
            "a warning goes on unwatched");
        require(
            moment.projectedExcess(1.5 * ahead(moment), scene.hysteresis()) < TOLERANCE,
            time,
            "CLEARED is missing or late");
        double least = warning.last().getMinTimeToContact();
        // Between poses only a contact itself has to be noticed.
        boolean atPose = time == moment.a.first() || time == moment.b.first();
        require(
            least == 0 || moment.projectedExcess(atPose ? least : 0, 0) > -TOLERANCE,
            time,
            "min_time_to_contact is not the least");
        return;
      }
    }
    require(
        moment == null || moment.projectedExcess(ahead(moment), 0) > -TOLERANCE,
        time,
        "WARNING is missing or late");
  }

  private void checkRaised(Event event) throws Disagreement {
    long time = micros(event.getTime());
    Moment now = warnedAt(time);
    require(now != null, time, "WARNING comes while the pair is not warned of");
    double seconds = event.getTimeToContact();
    double excess = now.projectedExcess(seconds, 0);
    require(seconds <= ahead(now) && excess < TOLERANCE, time, "WARNING is invented or early");
    require(seconds == 0 || excess > -TOLERANCE, time, "time_to_contact is too long");
    require(
        Math.abs(event.getDistance() - now.distance()) < TOLERANCE,
        time,
        "WARNING has the wrong distance");
    Vector point = event.getContactPoint();
    Vector3 place = new Vector3(point.getX(), point.getY(), point.getZ());
    double reach = now.warn.within().reach() / 2 + Math.max(0, -now.distance()) + TOLERANCE;
    require(
        distances.toPoint(now.a.shape(), now.atA, place.minus(now.a.velocity().times(seconds)))
                < reach
            && distances.toPoint(
                    now.b.shape(), now.atB, place.minus(now.b.velocity().times(seconds)))
                < reach,
        time,
        "contact_point is not between the two");
  }

  private void checkCleared(Encounter warning) throws Disagreement {
    Event event = warning.last();
    long time = warning.end();
    Moment now = warnedAt(time);
    boolean watched = now != null && now.site.equals(event.getSite());
    require(
        event.getReason() == (watched ? EndReason.APART : EndReason.UNWATCHED),
        time,
        "CLEARED has the wrong reason");
    require(
        !watched || now.projectedExcess(1.5 * ahead(now), scene.hysteresis()) > -TOLERANCE,
        time,
        "CLEARED is invented or early");
    require(micros(event.getStarted()) == warning.start(), time, "started is wrong");
    // The least may be the limit that a stretch tends to as the next pose comes.
    long minTime = micros(event.getMinTime());
    boolean reached =
        Stream.of(warnedAt(minTime), warnedAt(minTime - 1))
            .anyMatch(
                moment ->
                    moment != null
                        && moment.projectedExcess(event.getMinTimeToContact(), 0) < TOLERANCE);
    require(
        reached && warning.start() <= minTime && minTime <= time,
        minTime,
        "min_time_to_contact is invented");
  }

  /** Null unless the pair's rule warns, and both bodies are there for more than this instant. */
  private Moment warnedAt(long time) {
    Moment moment = Moment.of(a, b, time, scene, distances);
    boolean lasts = moment != null && a.at(time + 1) != null && b.at(time + 1) != null;
    return lasts && moment.warn != null ? moment : null;
  }

  private static double ahead(Moment moment) {
    return moment.warn.ahead() / 1e6;
  }

  private static void require(boolean holds, long time, String fault) throws Disagreement {
    if (!holds) {
      throw new Disagreement(time, fault + " at " + time);
    }
  }
}
