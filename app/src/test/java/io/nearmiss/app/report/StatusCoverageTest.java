package io.nearmiss.app.report;

import static io.nearmiss.app.report.Examples.NOON;
import static io.nearmiss.app.report.Examples.section;
import static io.nearmiss.schemas.StatusType.FOUND;
import static io.nearmiss.schemas.StatusType.LOST;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.command.Selection;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A live monitor's report. Times are seconds after noon, and the period is from 100 to 200. */
class StatusCoverageTest {
  private final List<Status> statuses =
      new ArrayList<>(List.of(status(FOUND, "amr-1", 0), status(FOUND, "amr-10", 0)));

  @Test
  void heartbeatsThroughoutAndNoTroubleAreAllClear() {
    beat(0, 300);

    assertThat(figure()).isEqualTo("0% of the time of 2 bodies");
    assertThat(section(page(), "unwatched"))
        .contains("Every body that the statuses name was watched", "alerting throughout");
  }

  @Test
  void onlyThePartOfASilenceThatLiesInThePeriodCounts() {
    beat(0, 300);
    statuses.add(since(80, status(LOST, "amr-1", 90)));
    statuses.add(status(FOUND, "amr-1", 120));
    statuses.add(since(170, status(LOST, "amr-10", 230)));

    assertThat(figure()).isEqualTo("25% of the time of 2 bodies");
    assertThat(section(page(), "unwatched"))
        .contains("amr-10 30 s lost from 12:02:50.00 to the end", "amr-1 20 s lost");
  }

  @Test
  void aMonitorThatWasDownIsNotAllClear() {
    beat(0, 120);
    beat(165, 300);

    assertThat(figure()).startsWith("Unknown");
    assertThat(section(page(), "unwatched"))
        .contains("12:02:00.00 to 12:02:40.00 40 s no heartbeat was found")
        .doesNotContain("Every body");
  }

  @Test
  void aPeriodThatOutlastsTheMonitorIsNotAllClear() {
    beat(0, 150);

    assertThat(section(page(), "unwatched")).contains("12:02:30.00 to 12:03:20.00 50 s");
  }

  @Test
  void aStallIsGivenInTheMonitorsWords() {
    beat(0, 120);
    Status stalled = status(StatusType.STALLED, null, 130);
    stalled.setNewestPose(NOON.plusSeconds(120));
    stalled.setDetail("no poses are arriving");
    statuses.add(stalled);
    beat(165, 300);

    assertThat(section(page(), "unwatched")).contains("40 s no poses are arriving");
  }

  @Test
  void posesThatRetentionTookAreNotAllClear() {
    beat(0, 300);
    Status missed = since(110, status(StatusType.MISSED, null, 290));
    missed.setUntil(NOON.plusSeconds(122));
    statuses.add(missed);

    assertThat(figure()).startsWith("Unknown");
    assertThat(page()).contains("Poses from 12:01:50.00 to 12:02:02.00 were never checked");
  }

  @Test
  void aPeriodWithNoEndSaysIfTheMonitorHasStoppedSince() {
    beat(0, 120);

    assertThat(openEnded(122)).doesNotContain("not been alerting");
    assertThat(openEnded(600)).containsPattern("not been alerting since [^ ]*12:02:00");
  }

  @Test
  void aMonitorThatNeverSawAPoseWasNotAlerting() {
    statuses.clear();
    statuses.add(status(StatusType.STALLED, null, 130));

    assertThat(section(openEnded(131), "unwatched")).contains("No status shows");
    assertThat(section(page(), "unwatched")).contains("12:01:40.00 to 12:03:20.00");
  }

  @Test
  void orderAndRepeatsChangeNothing() {
    beat(0, 120);
    beat(165, 300);
    statuses.add(since(130, status(LOST, "amr-1", 131)));
    statuses.add(status(FOUND, "amr-1", 150));
    String inOrder = page();
    assertThat(figure()).startsWith("≥ 10%");

    statuses.addAll(List.copyOf(statuses));
    for (int seed = 0; seed < 10; seed++) {
      Collections.shuffle(statuses, new Random(seed));
      assertThat(page()).isEqualTo(inOrder);
    }
  }

  private void beat(int from, int to) {
    for (int second = from; second <= to; second++) {
      Status beat = status(StatusType.HEARTBEAT, null, second);
      beat.setNewestPose(beat.getTime());
      statuses.add(beat);
    }
  }

  private String page() {
    Report report =
        new Report(
            new Selection(
                Micros.of(NOON.plusSeconds(100)),
                Micros.of(NOON.plusSeconds(200)),
                List.of(),
                ZoneOffset.UTC));
    statuses.forEach(report::add);
    return report.ofEvents(List.of("status.jsonl"), null).html().toString();
  }

  private String openEnded(int readAt) {
    Report report =
        new Report(new Selection(Micros.of(NOON), Long.MAX_VALUE, List.of(), ZoneOffset.UTC));
    statuses.forEach(report::add);
    report.readAt(NOON.plusSeconds(readAt));
    return report.ofEvents(List.of("nearmiss.status"), null).html().toString();
  }

  private String figure() {
    return Examples.text(page(), "Unwatched</a>", "</div>");
  }

  private static Status since(int second, Status status) {
    status.setSince(NOON.plusSeconds(second));
    return status;
  }

  private static Status status(StatusType type, String body, int second) {
    return Status.newBuilder()
        .setType(type)
        .setBody(body)
        .setTime(NOON.plusSeconds(second))
        .build();
  }
}
