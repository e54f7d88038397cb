package io.nearmiss.app.dashboard;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.app.dashboard.RecentCounts.Count;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Everything that the topics have said and the page shows, in bounded memory. Thread-safe. */
final class DashboardState {
  private static final int MOST_LISTED_LOST = 50;
  private static final int MOST_LISTED_SITES = 1_000;

  record Site(String name, int bodies, int open) {}

  record LostBody(String body, double time, String detail) {}

  record Health(
      String instance,
      State state,
      @Nullable String cause,
      int bodies,
      double posesPerSecond,
      @Nullable Double latency,
      double behind,
      @Nullable Double posesFrom,
      int lost,
      List<LostBody> recentlyLost,
      List<Count> jumps,
      List<Count> rejections,
      List<Site> sites) {}

  /** Tells the page that the server has restarted, and that its serials mean something else. */
  final String instance = UUID.randomUUID().toString();

  final Fleet fleet;
  final EncounterLog encounters = new EncounterLog();

  private final Liveness liveness;
  private final BodyStatuses bodyStatuses = new BodyStatuses();
  private final RecentCounts jumps = new RecentCounts();
  private final RecentCounts rejections = new RecentCounts();
  private final RecentCounts withoutModel = new RecentCounts();

  DashboardState(Scene scene, long now) {
    this.fleet = new Fleet(scene);
    this.liveness = new Liveness(now);
  }

  void addPose(Reading admitted, Arrival arrival) {
    liveness.record(arrival);
    if (admitted instanceof ReceivedPose pose) {
      liveness.usablePose(pose.time(), arrival);
      fleet.move(pose, arrival);
    } else if (admitted instanceof Unusable unusable
        && unusable.reason() == RejectionReason.UNKNOWN_MODEL) {
      String advice = "Give the dashboard the monitor's --scene. Here, " + unusable.detail();
      withoutModel.add("MISSING_FROM_THE_MAP", advice, arrival.heard());
    }
  }

  void addEvent(Event event, Arrival arrival) {
    boolean isNews = encounters.add(event, arrival.stamped()) && arrival.fresh();
    boolean isAlert =
        event.getType() == EventType.NEAR_MISS || event.getType() == EventType.COLLISION;
    // What rests on a hold waits for the lateness by design, and says nothing of the job's speed.
    if (isNews && isAlert && !event.getHeld()) {
      liveness.alert(event.getTime(), System.currentTimeMillis());
    }
  }

  void addStatus(Status status, Arrival arrival) {
    switch (status.getType()) {
      case HEARTBEAT, STALLED -> liveness.heartbeat(status, arrival);
      case FOUND, LOST -> bodyStatuses.add(bodyOf(status), status);
      case JUMPED -> jumps.add(bodyOf(status), status.getDetail(), arrival.heard());
      default -> {}
    }
  }

  void addRejection(Rejection rejection, Arrival arrival) {
    String whose = rejection.getBody() == null ? "" : rejection.getBody() + ": ";
    rejections.add(rejection.getReason().name(), whose + rejection.getDetail(), arrival.heard());
  }

  /** Counts a record of one of the monitor's own topics that could not be decoded. */
  void addUnreadable(String topic, String cause, Arrival arrival) {
    rejections.add("UNREADABLE_BY_THE_DASHBOARD", topic + ": " + cause, arrival.heard());
  }

  void tidy(long now) {
    fleet.tidy(now);
    encounters.abandon(bodyStatuses::hasOutlived);
  }

  /**
   * The state of everything.
   *
   * @param reading how following the topics goes: LIVE, CATCHING_UP or NO_BROKER
   * @param failure why the topics cannot be read, if more is known than that nothing answers
   */
  Health health(State reading, @Nullable String failure, long now) {
    State state = reading == State.LIVE ? liveness.state(now) : reading;
    Map<String, Integer> bodies = fleet.reportingBySite(now);
    Map<String, Integer> open = new HashMap<>();
    for (KnownEncounter encounter : encounters.open()) {
      open.merge(encounter.incident().site(), 1, Integer::sum);
      bodies.putIfAbsent(encounter.incident().site(), 0);
    }
    List<Status> lost = bodyStatuses.lost();
    return new Health(
        instance,
        state,
        switch (state) {
          case STALLED -> liveness.stall();
          case NO_BROKER -> failure;
          default -> null;
        },
        bodies.values().stream().mapToInt(Integer::intValue).sum(),
        liveness.posesPerSecond(now),
        liveness.latency(),
        liveness.behind(),
        liveness.posesFrom(System.currentTimeMillis()),
        lost.size(),
        lost.stream()
            .limit(MOST_LISTED_LOST)
            .map(s -> new LostBody(bodyOf(s), Json.seconds(s.getTime()), s.getDetail()))
            .toList(),
        jumps.counts(now),
        rejected(now),
        bodies.entrySet().stream()
            .limit(MOST_LISTED_SITES)
            .map(
                site ->
                    new Site(site.getKey(), site.getValue(), open.getOrDefault(site.getKey(), 0)))
            .toList());
  }

  /** Poses with no model here, which the monitor does not reject, show that the scenes differ. */
  private List<Count> rejected(long now) {
    List<Count> counts = new ArrayList<>(rejections.counts(now));
    if (counts.stream()
        .noneMatch(count -> count.name().equals(RejectionReason.UNKNOWN_MODEL.name()))) {
      counts.addAll(withoutModel.counts(now));
    }
    return counts;
  }

  private static String bodyOf(Status status) {
    return requireNonNullElse(status.getBody(), "");
  }
}
