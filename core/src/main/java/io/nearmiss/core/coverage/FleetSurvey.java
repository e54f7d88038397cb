package io.nearmiss.core.coverage;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Compares each live body with the rest of its fleet, and gives the {@code SKEWED}, {@code
 * UNPAIRED} and {@code UNUSED} statuses. It saves nothing: after a restart it finds them again.
 * Times are microseconds by the wall clock.
 */
public final class FleetSurvey {
  private static final long ROUND = 2_000_000;

  /** Bodies that report rarely need this long to be seen at all. */
  private static final long WARM_UP = 60_000_000;

  /** A notice is repeated this often, and holds until it has missed two repeats. */
  private static final long REPEAT = 30_000_000;

  private static final long LEASE = 2 * REPEAT + ROUND;

  /** Beyond this from the fleet's, a body's delay is a wrong clock or a slow link. */
  private static final long SKEW = 1_000_000;

  /** A delay that changes by more between sightings is a queue that is filling or draining. */
  private static final long STEADY = 500_000;

  private record Seen(long time, Sighting sighting, boolean steady) {}

  private final Scene scene;
  private final Consumer<Status> statuses;
  private final Pairing pairing;
  private final SceneUse sceneUse;
  private final Map<String, Seen> bodies = new HashMap<>();
  private final Map<Subject, Status> published = new HashMap<>();

  /** When the first body was seen. Until then nothing can be said of the others. */
  private long started;

  private long lastRound;

  public FleetSurvey(Scene scene, long now, Consumer<Status> statuses) {
    this.scene = scene;
    this.statuses = statuses;
    this.pairing = new Pairing(scene);
    this.sceneUse = new SceneUse(scene);

    this.lastRound = now;
    WireFormat.trustClasses();
  }

  public void add(Sighting sighting, long now) {
    if (bodies.isEmpty()) {
      started = now;
    }
    Seen before = bodies.get(sighting.body());
    boolean steady =
        before != null && Math.abs(sighting.delay() - before.sighting().delay()) < STEADY;
    bodies.put(sighting.body(), new Seen(now, sighting, steady));
    PresenceInterval presence = sighting.presence();

    if (presence != null) {
      pairing.add(presence);
      sceneUse.add(presence);
    }
    if (now - lastRound >= ROUND) {
      lastRound = now;
      bodies.values().removeIf(seen -> now - seen.time() > WARM_UP);
      publish(notices(now), now);
    }
  }

  /** Puts the skew of a body's clock, where one is known, into a rejection for its time. */
  public Rejection explain(Rejection rejection) {
    Status skew = published.get(new Subject(StatusType.SKEWED, rejection.getBody(), null, null));
    boolean forItsTime =
        rejection.getReason() == RejectionReason.LATE
            || rejection.getReason() == RejectionReason.FUTURE;
    return skew != null && forItsTime
        ? Rejection.newBuilder(rejection).setDetail(skew.getDetail()).build()
        : rejection;
  }

  private List<Status> notices(long now) {
    List<Status> notices = new ArrayList<>();
    long usual = usualDelay();
    bodies.forEach(
        (body, seen) -> {
          long offset = seen.sighting().delay() - usual;
          boolean known = published.containsKey(new Subject(StatusType.SKEWED, body, null, null));
          if ((seen.steady() || known) && Math.abs(offset) > SKEW) {
            notices.add(skewed(body, offset));
          }
        });
    if (now - started >= WARM_UP) {
      bodies.values().stream()
          .map(seen -> seen.sighting().presence())
          .filter(Objects::nonNull)
          .map(pairing::aboutBody)
          .filter(Objects::nonNull)
          .forEach(notices::add);
      notices.addAll(pairing.aboutClasses());
      notices.addAll(sceneUse.notices());
    }
    return notices;
  }

  /**
   * The median of the steady delays. Of two middle ones, the one nearer zero has the right clock.
   */
  private long usualDelay() {
    long[] delays =
        bodies.values().stream()
            .filter(Seen::steady)
            .mapToLong(seen -> seen.sighting().delay())
            .sorted()
            .toArray();
    if (delays.length == 0) {
      return 0;
    }
    long lower = delays[(delays.length - 1) / 2];
    long upper = delays[delays.length / 2];
    return Math.abs(lower) < Math.abs(upper) ? lower : upper;
  }

  private Status skewed(String body, long offset) {
    long rounded = Math.round((double) offset / 1e5) * 100_000;
    String detail =
        "the poses of %s arrive %s %s than the fleet's, so it is checked against where others were at another time; if its clock is wrong, set clock_offsets: {%s: %s}"
            .formatted(
                body,
                Durations.format(Math.abs(rounded)),
                offset > 0 ? "later" : "earlier",
                Notices.quoted(body),
                Durations.format(rounded + scene.clockOffset(body)));
    Status status = Notices.of(StatusType.SKEWED, detail);
    status.setBody(body);
    status.setOffset((double) rounded / 1e6);
    return status;
  }

  private void publish(List<Status> notices, long now) {
    Map<Subject, Status> over = new HashMap<>(published);
    for (Status notice : notices) {
      Subject subject = Subject.of(notice.getType(), notice);
      Status last = over.remove(subject);
      if (last == null || now - Micros.of(last.getTime()) >= REPEAT) {
        notice.setTime(Micros.toInstant(now));
        notice.setSince(last == null ? notice.getTime() : last.getSince());
        notice.setUntil(Micros.toInstant(now + LEASE));
        published.put(subject, notice);
        statuses.accept(notice);
      }
    }
    over.forEach(
        (subject, last) -> {
          published.remove(subject);
          statuses.accept(
              Status.newBuilder(last)
                  .setType(StatusType.RESUMED)
                  .setCause(last.getType())
                  .setTime(Micros.toInstant(now))
                  .setUntil(null)
                  .setOffset(null)
                  .setDetail("")
                  .build());
        });
  }
}
