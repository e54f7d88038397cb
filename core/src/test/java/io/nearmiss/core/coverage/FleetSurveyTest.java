package io.nearmiss.core.coverage;

import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FleetSurveyTest {
  private static final String SCENE =
      """
      models:
        amr: {match: 'amr-*', shape: {type: sphere, radius: 0.25}}
        drone: {match: 'Drone-*', shape: {type: sphere, radius: 0.25}}
      obstacles:
        rack: {shape: {type: box, size: [1, 1, 1], position: [20, 0, 0]}}
        mast: {shape: {type: box, size: [1, 1, 9], position: [0, 0, 500]}}
      """;

  private final List<Status> statuses = new ArrayList<>();
  private final FleetSurvey survey = new FleetSurvey(scene(SCENE), 0, statuses::add);

  /** Each second, bodies amr-1, amr-10 and amr-100 are sighted with these delays in seconds. */
  private void sight(int from, int to, double... delays) {
    for (int second = from; second < to; second++) {
      for (int i = 0; i < delays.length; i++) {
        String body = "amr-1" + "0".repeat(i);
        PresenceInterval presence =
            new PresenceInterval(body, "", 0, "", 0, 0, 0, 1, 0, 0, 0, 0, Bounds.ofPoint(i, 0, 0));
        survey.add(new Sighting(body, presence, micros(delays[i])), micros(second));
      }
    }
  }

  @Test
  void aSlowClockIsNamedWithItsCureUntilItIsMended() {
    sight(0, 10, 0.1, 5.1, 0.2);
    sight(10, 20, 0.1, 0.1, 0.2);
    assertThat(statuses)
        .extracting(Status::getType, Status::getBody, Status::getOffset)
        .containsExactly(
            tuple(StatusType.SKEWED, "amr-10", 4.9), tuple(StatusType.RESUMED, "amr-10", null));
    String cure = statuses.get(0).getDetail().replaceAll(".*set ", "");
    assertThat(scene(SCENE + cure).clockOffset("amr-10")).isEqualTo(micros(4.9));
    assertThat(scene(SCENE + cure).clockOffset("amr-100")).isZero();
  }

  @Test
  void aPublishedRecordingAndABriefDelayRaiseNothing() {
    sight(0, 10, 86_400, 86_400.3, 86_400.6);
    sight(10, 11, 86_400, 86_403, 86_400.6);
    sight(11, 20, 86_400, 86_400.3, 86_400.6);
    assertThat(statuses).isEmpty();
  }

  @Test
  void aFleetThatStartsLateHasItsMinuteToo() {
    sight(600, 650, 0, 0);
    assertThat(statuses).isEmpty();
  }

  @Test
  void whatTheSceneHoldsInVainIsNamedAfterAMinute() {
    sight(0, 59, 0, 0);
    assertThat(statuses).isEmpty();
    sight(59, 70, 0, 0);
    assertThat(statuses)
        .extracting(Status::getType, Status::getModel, Status::getObstacle)
        .containsExactly(
            tuple(StatusType.UNUSED, "drone", null), tuple(StatusType.UNUSED, null, "mast"));
    assertThat(statuses.get(1).getDetail()).contains("or more below it");
  }
}
