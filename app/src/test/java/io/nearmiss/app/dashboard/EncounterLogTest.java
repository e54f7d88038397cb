package io.nearmiss.app.dashboard;

import static io.nearmiss.app.dashboard.Samples.event;
import static io.nearmiss.app.dashboard.Samples.instant;
import static io.nearmiss.schemas.EventType.COLLISION;
import static io.nearmiss.schemas.EventType.ENDED;
import static io.nearmiss.schemas.EventType.NEAR_MISS;
import static io.nearmiss.schemas.EventType.SEPARATED;
import static io.nearmiss.schemas.EventType.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.List;
import org.junit.jupiter.api.Test;

class EncounterLogTest {
  private final EncounterLog log = new EncounterLog();

  @Test
  void eventsRepeatedAfterARestartNeitherReopenNorDoubleAnEncounter() {
    List<Event> events =
        List.of(
            event("e", 0, NEAR_MISS, 1, 0.5),
            event("e", 1, COLLISION, 2, 0),
            event("e", 2, SEPARATED, 3, 0.1),
            event("e", 3, ENDED, 4, 0.6));
    assertThat(events).allMatch(event -> log.add(event, 0));

    assertThat(events.subList(0, 2)).noneMatch(event -> log.add(event, 0));

    assertThat(ids("", "", "")).containsExactly("e");
    assertThat(log.open()).isEmpty();
    assertThat(EncounterView.brief(log.find("e")).outcome()).isEqualTo("collision");
  }

  @Test
  void anEndAloneGivesTheWholeEncounter() {
    Event ended = event("e", 3, ENDED, 9, 0.6);
    ended.setStarted(instant(2));
    ended.setCollided(true);
    ended.setMinDistance(-0.2);

    log.add(ended, 0);

    EncounterView view = EncounterView.brief(log.find("e"));
    assertThat(List.of(view.started(), view.ended(), view.distance()))
        .containsExactly(2.0, 9.0, -0.2);
    assertThat(view.outcome()).isEqualTo("collision");
  }

  @Test
  void anEventOfANewerTypeChangesNothing() {
    log.add(event("e", 0, NEAR_MISS, 1, 0.5), 0);
    log.add(event("e", 1, COLLISION, 2, 0), 0);

    log.add(event("e", 2, UNKNOWN, 3, 0), 0);

    assertThat(log.find("e").incident().last().type()).isEqualTo(COLLISION);
  }

  @Test
  void listsOpenOnesFirstAndFiltersByTypeClassAndBody() {
    log.add(event("old-open", 0, NEAR_MISS, 1, 0.5), 0);
    log.add(event("hit", 1, COLLISION, 2, 0), 0);
    Event other = event("closed", 1, ENDED, 3, 0.6);
    other.setB("rack");
    other.setClassB("rack");
    log.add(other, 0);

    assertThat(ids("", "", "")).containsExactly("hit", "old-open", "closed");
    assertThat(ids("open", "", "")).containsExactly("hit", "old-open");
    assertThat(ids("collision", "", "")).containsExactly("hit");
    assertThat(ids("near-miss", "person", "")).containsExactly("old-open");
    assertThat(ids("", "", " rack ")).containsExactly("closed");
    assertThat(ids("", "", "rac")).isEmpty();
    assertThat(ids("", "", "rac*")).containsExactly("closed");
    assertThat(ids("", "drone", "")).isEmpty();
  }

  @Test
  void forgetsTheOldestClosedButNeverAnOpenOneForThem() {
    log.add(event("parked", 0, NEAR_MISS, 0, 0.5), 0);
    int many = EncounterLog.MOST_CLOSED + 5;
    for (int i = 1; i <= many; i++) {
      log.add(event("e" + i, 1, ENDED, i, 0.6), 0);
    }
    assertThat(ids("", "", "")).hasSize(EncounterLog.MOST_CLOSED + 1).startsWith("parked");
    assertThat(log.find("e5")).isNull();

    log.add(event("parked", 1, ENDED, many + 1, 0.6), 0);

    assertThat(ids("", "", "")).hasSize(EncounterLog.MOST_CLOSED).endsWith("parked");
    assertThat(log.hasOverflowed()).isFalse();
  }

  @Test
  void aFloodOfWarningsPushesNoCollisionOut() {
    Event ended = event("hit", 3, ENDED, 0, 0.6);
    ended.setCollided(true);
    log.add(ended, 0);
    for (int i = 0; i <= EncounterLog.MOST_CLOSED; i++) {
      log.add(event("w" + i, 1, EventType.CLEARED, 1 + i, 2), 0);
    }

    assertThat(ids("collision", "", "")).containsExactly("hit");
    assertThat(ids("warning", "", "")).hasSize(EncounterLog.MOST_CLOSED);
  }

  @Test
  void anOpenCollisionStaysAboveNewerAndMilderAlerts() {
    log.add(event("hit", 1, COLLISION, 1, 0), 0);
    log.add(event("near", 0, NEAR_MISS, 2, 0.5), 0);
    log.add(event("warned", 0, EventType.WARNING, 3, 2), 0);
    log.add(event("nearer", 0, NEAR_MISS, 4, 0.5), 0);

    assertThat(ids("", "", "")).containsExactly("hit", "nearer", "near", "warned");
  }

  @Test
  void admitsToDroppingAnOpenOne() {
    for (int i = 0; i <= EncounterLog.MOST_OPEN; i++) {
      log.add(event("e" + i, 0, NEAR_MISS, i, 0.5), 0);
    }

    assertThat(log.open()).hasSize(EncounterLog.MOST_OPEN);
    assertThat(log.hasOverflowed()).isTrue();
  }

  private List<String> ids(String type, String className, String body) {
    return log.matching(new EncounterFilter(type, className, null, body)).stream()
        .map(KnownEncounter::id)
        .toList();
  }
}
