package io.nearmiss.app.dashboard;

import static io.nearmiss.app.dashboard.Samples.PARTITION;
import static io.nearmiss.app.dashboard.Samples.SCENE;
import static io.nearmiss.app.dashboard.Samples.event;
import static io.nearmiss.app.dashboard.Samples.freshAt;
import static io.nearmiss.app.dashboard.Samples.instant;
import static io.nearmiss.app.dashboard.Samples.pose;
import static io.nearmiss.app.dashboard.Samples.status;
import static io.nearmiss.schemas.StatusType.FOUND;
import static io.nearmiss.schemas.StatusType.HEARTBEAT;
import static io.nearmiss.schemas.StatusType.JUMPED;
import static io.nearmiss.schemas.StatusType.LOST;
import static io.nearmiss.schemas.StatusType.STALLED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.app.dashboard.RecentCounts.Count;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The dashboard's clock starts at 0 and counts milliseconds. */
class DashboardStateTest {
  private final DashboardState state = new DashboardState(SCENE, 0);

  @Test
  void isLiveOnlyWhileHeartbeatsKeepComing() {
    assertThat(stateAt(0)).isEqualTo(State.STARTING);

    state.addPose(pose("ann", 1, 0, 0, ""), freshAt(1_000));
    beat(HEARTBEAT, 1, 1_000);
    assertThat(stateAt(1_000 + Liveness.HEARTBEAT_PATIENCE_MILLIS)).isEqualTo(State.LIVE);
    assertThat(stateAt(1_001 + Liveness.HEARTBEAT_PATIENCE_MILLIS)).isEqualTo(State.NO_MONITOR);
  }

  @Test
  void aHeartbeatFromBeforeTheDashboardStartedProvesNothing() {
    long now = Liveness.FIRST_HEARTBEAT_PATIENCE_MILLIS;
    state.addPose(pose("ann", 1, 0, 0, ""), freshAt(now));

    state.addStatus(status(HEARTBEAT, null, 1), new Arrival(PARTITION, 0, now, false));

    assertThat(stateAt(now)).isEqualTo(State.NO_MONITOR);
  }

  @Test
  void aStallLastsUntilTheNextHeartbeat() {
    state.addPose(pose("ann", 1, 0, 0, ""), freshAt(1_000));
    beat(STALLED, 1, 2_000);
    assertThat(stateAt(2_000)).isEqualTo(State.STALLED);

    beat(HEARTBEAT, 1, 2_000);
    assertThat(stateAt(2_000)).isEqualTo(State.LIVE);
  }

  @Test
  void aBusyTopicOfUnusablePosesIsNotLive() {
    for (long millis = 0; millis < 4_000; millis += 10) {
      state.addPose(unusable(RejectionReason.UNKNOWN_MODEL, "why"), freshAt(millis));
    }
    beat(HEARTBEAT, 1, 4_000);

    assertThat(stateAt(4_000)).isEqualTo(State.NO_USABLE_POSES);
    assertThat(healthAt(4_000).posesPerSecond()).isEqualTo(100);
    assertThat(healthAt(7_000).posesPerSecond()).isZero();
  }

  @Test
  void saysHowFarTheMonitorIsBehind() {
    state.addPose(pose("ann", 100, 0, 0, ""), freshAt(1_000));

    beat(HEARTBEAT, 70, 1_000);

    assertThat(stateAt(1_000)).isEqualTo(State.BEHIND);
    assertThat(healthAt(1_000).behind()).isEqualTo(30);
  }

  @Test
  void posesThatTrickleInLateHideNeitherTheirAgeNorTheMonitorsLag() {
    for (int second = 0; second <= 20; second++) {
      state.addPose(pose("ann", 100 + second / 10.0, 0, 0, ""), freshAt(second * 1_000L));
    }

    beat(HEARTBEAT, 100.4, 20_000);
    assertThat(stateAt(20_000)).isEqualTo(State.BEHIND);
    assertThat(healthAt(20_000).behind()).isEqualTo(15);

    beat(HEARTBEAT, 102, 20_000);
    assertThat(stateAt(20_000)).isEqualTo(State.LIVE);
    assertThat(healthAt(20_000).posesFrom()).isEqualTo(102);
  }

  @Test
  void theLatencyIsThePresentOneAndNotThatOfABacklog() {
    state.addPose(pose("ann", 146, 0, 0, ""), freshAt(1_000));
    state.addEvent(event("e", 0, EventType.NEAR_MISS, 100, 0.5), freshAt(1_000));
    Status heartbeat = status(HEARTBEAT, null, 0);
    heartbeat.setBehind(0.25);
    state.addStatus(heartbeat, freshAt(1_000));

    assertThat(healthAt(1_000).latency()).isEqualTo(0.25);
  }

  @Test
  void anOutageIsDatedFromTheTopicsHistory() {
    state.addStatus(status(HEARTBEAT, null, 0), new Arrival(PARTITION, 7_000, 0, false));
    state.addStatus(status(STALLED, null, 0), new Arrival(PARTITION, 8_000, 0, false));

    assertThat(healthAt(60_000).lastWell()).isEqualTo(7);
  }

  @Test
  void namesEverySenderOfRecordsThatDoNotDecode() {
    for (String key : List.of("amr-1", "amr-2", "amr-1")) {
      RecordSource source = new RecordSource("poses", 0, 0, key.getBytes(UTF_8), null);
      state.addRejection(source.rejection(RejectionReason.UNDECODABLE, "junk"), freshAt(0));
    }

    assertThat(healthAt(0).rejections().get(0).senders())
        .containsExactly(new Count("key amr-1", 2, "junk"), new Count("key amr-2", 1, "junk"));
  }

  @Test
  void aBodyIsLostUntilItIsFound() {
    state.addStatus(status(LOST, "ann", 1), freshAt(0));
    state.addStatus(status(LOST, "bob", 2), freshAt(0));
    assertThat(healthAt(0).coverage().lapses())
        .map(CoverageView.Unwatched::body)
        .containsExactly("bob", "ann");

    state.addStatus(status(FOUND, "bob", 3), freshAt(0));
    assertThat(healthAt(0).coverage().unwatched()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOST", "SILENT", "REJECTED", "SKEWED", "UNPAIRED", "CROWDED"})
  void aBodyThatReportsButIsNotWatchedIsNamedAndNotCounted(StatusType cause) {
    state.addPose(pose("amr-1", 1, 0, 0, ""), freshAt(0));
    state.addPose(pose("amr-10", 1, 5, 0, ""), freshAt(0));
    state.addStatus(status(cause, "amr-1", 1), freshAt(0));
    state.tidy(0);

    assertThat(healthAt(0).bodies()).isEqualTo(1);
    assertThat(healthAt(0).coverage().lapses())
        .containsExactly(new CoverageView.Unwatched("amr-1", cause, 1, "detail"));
  }

  @Test
  void aLostBodyLeavesTheListAfterADayButOneThatIsHeldInDoubtStays() {
    state.addStatus(status(LOST, "ann", 1), freshAt(0));
    state.addStatus(status(StatusType.SILENT, "amr-1", 2), freshAt(0));
    beat(HEARTBEAT, 86_000, 0);
    state.tidy(0);
    assertThat(healthAt(0).coverage().unwatched()).isEqualTo(2);

    beat(HEARTBEAT, 87_000, 0);
    state.tidy(0);
    assertThat(healthAt(0).coverage().lapses())
        .map(CoverageView.Unwatched::body)
        .containsExactly("amr-1");
  }

  @Test
  void anEncounterThatARestartedMonitorForgotDoesNotStayOpen() {
    state.addStatus(status(FOUND, "ann", 5), freshAt(0));
    state.addEvent(event("e", 0, EventType.NEAR_MISS, 5, 0.5), freshAt(0));
    state.tidy(0);
    assertThat(state.encounters.open()).hasSize(1);

    state.addStatus(status(FOUND, "ann", 60), freshAt(0));
    state.tidy(0);

    assertThat(state.encounters.open()).isEmpty();
    assertThat(EncounterView.brief(state.encounters.find("e")).ended()).isNull();
  }

  @Test
  void countsRecentRejectionsByReason() {
    state.addRejection(unusable(RejectionReason.LATE, "first").toRejection(), freshAt(0));
    state.addRejection(unusable(RejectionReason.CONFLICT, "only").toRejection(), freshAt(0));
    state.addRejection(unusable(RejectionReason.LATE, "second").toRejection(), freshAt(60_000));

    assertThat(healthAt(60_000).rejections())
        .containsExactly(rejected("CONFLICT", 1, "only"), rejected("LATE", 2, "second"));
    assertThat(healthAt(RecentCounts.WINDOW_MILLIS + 30_000).rejections())
        .containsExactly(rejected("LATE", 1, "second"));
  }

  private static DashboardState.Rejected rejected(String reason, int count, String detail) {
    return new DashboardState.Rejected(reason, List.of(new Count("ann", count, detail)));
  }

  @Test
  void saysWhenItsSceneLacksAModelThatTheMonitorsHas() {
    Unusable pose = unusable(RejectionReason.UNKNOWN_MODEL, "no model");
    state.addPose(pose, freshAt(0));
    assertThat(healthAt(0).rejections())
        .map(DashboardState.Rejected::reason)
        .containsExactly("MISSING_FROM_THE_MAP");

    state.addRejection(pose.toRejection(), freshAt(0));
    assertThat(healthAt(0).rejections())
        .map(DashboardState.Rejected::reason)
        .containsExactly("UNKNOWN_MODEL");
  }

  @Test
  void jumpsOfCountlessBodiesTakeLittleRoomAndStillAddUp() {
    for (int i = 0; i < 5_000; i++) {
      state.addStatus(status(JUMPED, "tag-" + i, 1), freshAt(i * 10L));
    }

    assertThat(healthAt(50_000).jumps()).hasSizeLessThanOrEqualTo(RecentCounts.MOST_KINDS + 1);
    assertThat(healthAt(50_000).jumps().stream().mapToLong(Count::count).sum()).isEqualTo(5_000);
  }

  private void beat(StatusType type, double newestPose, long millis) {
    Status status = status(type, null, 0);
    status.setNewestPose(instant(newestPose));
    state.addStatus(status, freshAt(millis));
  }

  private static Unusable unusable(RejectionReason reason, String detail) {
    return pose("ann", 1, 0, 0, "").reject(reason, detail);
  }

  private DashboardState.Health healthAt(long millis) {
    return state.health(State.LIVE, null, millis);
  }

  private State stateAt(long millis) {
    return healthAt(millis).state();
  }
}
