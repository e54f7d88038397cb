package io.nearmiss.app.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.app.dashboard.RecentCounts.Count;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Everything that the topics have said and the page shows, in bounded memory. Thread-safe. */
final class DashboardState {

  private static final int MOST_LISTED_SITES = 1_000;
  private static final int LONGEST_KEY = 128;
  private static final String MISSING_FROM_THE_MAP = "MISSING_FROM_THE_MAP";

  record Site(String name, int bodies, int open) {}

  /**
   * The recent rejections for one reason.
   *
   * @param senders the most rejected first
   */
  record Rejected(String reason, List<Count> senders) {}

  record Health(
      String instance,
      State state,
      @Nullable String cause,
      @Nullable Double lastWell,
      int bodies,
      double posesPerSecond,
      @Nullable Double latency,
      double behind,
      @Nullable Double posesFrom,
      CoverageView coverage,
      List<Count> jumps,
      List<Rejected> rejections,
      List<Site> sites) {}

  /** Tells the page that the server has restarted, and that its serials mean something else. */
  final String instance = UUID.randomUUID().toString();

  final Fleet fleet;
  final EncounterLog encounters = new EncounterLog();

  final BodyStatuses bodyStatuses = new BodyStatuses();
  private final Liveness liveness;
  private final RecentCounts jumps = new RecentCounts();

  /** By reason, and within it by sender. */
  private final Map<String, RecentCounts> rejections = new ConcurrentSkipListMap<>();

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
      reject(MISSING_FROM_THE_MAP, requireNonNullElse(unusable.body(), ""), advice, arrival);
    }
  }

  void addEvent(Event event, Arrival arrival) {
    encounters.add(event, arrival.stamped());
  }

  void addStatus(Status status, Arrival arrival) {
    bodyStatuses.add(status);
    switch (status.getType()) {
      case HEARTBEAT, STALLED -> liveness.heartbeat(status, arrival);
      case JUMPED, SKIPPED -> jumps.add(bodyOf(status), status.getDetail(), arrival.heard());
      default -> {}
    }
  }

  void addRejection(Rejection rejection, Arrival arrival) {
    reject(rejection.getReason().name(), senderOf(rejection), rejection.getDetail(), arrival);
  }

  /** A record that does not decode has no body, but producers key their records by it. */
  private static String senderOf(Rejection rejection) {
    if (rejection.getBody() != null) {
      return rejection.getBody();
    }
    if (rejection.getKey() == null || !rejection.getKey().hasRemaining()) {
      return rejection.getSource() + " (no key)";
    }
    ByteBuffer key = rejection.getKey().slice();
    return "key "
        + Printable.of(UTF_8.decode(key.limit(Math.min(key.limit(), LONGEST_KEY))).toString());
  }

  private void reject(String reason, String sender, String detail, Arrival arrival) {
    rejections
        .computeIfAbsent(reason, unused -> new RecentCounts())
        .add(sender, detail, arrival.heard());
  }

  /** Counts a record of one of the monitor's own topics that could not be decoded. */
  void addUnreadable(String topic, String cause, Arrival arrival) {
    reject("UNREADABLE_BY_THE_DASHBOARD", topic, cause, arrival);
  }

  void tidy(long now) {
    fleet.tidy(now);
    bodyStatuses.tidy();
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
    Map<String, Integer> bodies =
        fleet.countBySite(body -> !body.isSilent(now) && bodyStatuses.isWatched(body.id()));
    Map<String, Integer> open = new HashMap<>();
    for (KnownEncounter encounter : encounters.open()) {
      open.merge(encounter.incident().site(), 1, Integer::sum);
    }
    encounters.sites().forEach(site -> bodies.putIfAbsent(site, 0));

    return new Health(
        instance,
        state,
        switch (state) {
          case STALLED -> liveness.stall();
          case NO_BROKER -> failure;
          default -> null;
        },
        liveness.lastWell(),
        bodies.values().stream().mapToInt(Integer::intValue).sum(),
        liveness.posesPerSecond(now),
        liveness.latency(),
        liveness.behind(),
        liveness.posesFrom(System.currentTimeMillis()),
        CoverageView.of(bodyStatuses),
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
  private List<Rejected> rejected(long now) {
    List<Rejected> all = new ArrayList<>();
    rejections.forEach((reason, senders) -> all.add(new Rejected(reason, senders.counts(now))));
    all.removeIf(each -> each.senders().isEmpty());
    if (all.stream().anyMatch(each -> each.reason().equals(RejectionReason.UNKNOWN_MODEL.name()))) {
      all.removeIf(each -> each.reason().equals(MISSING_FROM_THE_MAP));
    }
    return all;
  }

  private static String bodyOf(Status status) {
    return requireNonNullElse(status.getBody(), "");
  }
}
