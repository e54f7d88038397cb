package io.nearmiss.core.coverage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.stage.PlainStages;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The account that the statuses of a run add up to. */
class CoverageTest {
  private static final String HELD =
      "models: {amr: {match: 'amr-*', hold: 60s, max_speed: 5, shape: {type: sphere, radius: 0.25} %s}}\n";

  private final Coverage coverage = new Coverage();

  private PlainStages play(String yaml, double until, Reading... readings) {
    Scene scene = scene(yaml);
    Admission admission = new Admission(scene);
    PlainStages stages = new PlainStages(scene, 4, null);
    for (Reading reading : readings) {
      stages.accept(admission.admit(admission.correctClock(reading)));
      stages.checkpointAndRestore();
    }
    stages.advance(micros(until));
    // A restart sends some records twice.
    stages.statuses.forEach(status -> Stream.of(status, status).forEach(coverage::add));
    return stages;
  }

  private double unwatched(String body, double until) {
    return (double) coverage.unwatched(body, 0, micros(until)) / 1e6;
  }

  @Test
  void aBodyThatParksIsWatchedAndOneThatFallsSilentOnTheMoveIsNot() {
    play(
        HELD.formatted(""),
        30,
        at(0, "amr-1", 0, 0),
        at(0, "amr-10", 0, 9),
        at(1, "amr-1", 0, 0),
        at(1, "amr-10", 1, 9));
    assertThat(coverage.lapses())
        .extracting(Lapse::body, Lapse::cause, Lapse::since)
        .containsExactly(tuple("amr-10", StatusType.SILENT, micros(1)));
    assertThat(unwatched("amr-10", 30)).isEqualTo(29);
    assertThat(coverage.unwatchedShare(0, micros(30))).isEqualTo(29 / 60.0);
  }

  @Test
  void holdWhenStillLosesItInstead() {
    play(
        HELD.formatted(", hold_when: still"),
        30,
        at(0, "amr-1", 0, 0),
        at(0, "amr-10", 0, 9),
        at(1, "amr-1", 0, 0),
        at(1, "amr-10", 1, 9));
    assertThat(coverage.lapses())
        .extracting(Lapse::body, Lapse::cause)
        .containsExactly(tuple("amr-10", StatusType.LOST));
  }

  @Test
  void aHoldThatItsNextPoseContradictsWasNoWatch() {
    play(
        HELD.formatted(""),
        21,
        at(0, "amr-1", 0, 0),
        at(1, "amr-1", 0, 0),
        at(10, "amr-1", 0.05, 0),
        at(20, "amr-1", 7, 0));
    assertThat(unwatched("amr-1", 21)).isEqualTo(10);
    assertThat(coverage.lapses()).isEmpty();
  }

  @Test
  void aJumpIsUnwatched() {
    play(
        HELD.formatted(""),
        2,
        at(0, "amr-1", 0, 0),
        at(1, "amr-1", 0, 0),
        at(1.5, "amr-1", 50, 0),
        at(2, "amr-1", 50, 0));
    assertThat(unwatched("amr-1", 2)).isEqualTo(0.5);
    assertThat(coverage.causes("amr-1")).containsExactly(StatusType.JUMPED);
  }

  @Test
  void aBodyWhosePosesAreRejectedIsNamedThoughItIsHeld() {
    Stream<Reading> bad =
        IntStream.range(2, 12)
            .boxed()
            .flatMap(
                time -> Stream.of(at(time, "amr-1", Double.NaN, 0), at(time, "stranger", 0, 0)));
    play(
        HELD.formatted(""),
        11.5,
        Stream.concat(Stream.of(at(0, "amr-1", 0, 0), at(1, "amr-1", 0, 0)), bad)
            .toArray(Reading[]::new));
    assertThat(coverage.lapses())
        .extracting(Lapse::body, Lapse::cause, Lapse::since)
        .containsExactly(
            tuple("amr-1", StatusType.REJECTED, micros(1)),
            tuple("stranger", StatusType.REJECTED, micros(2)));
    assertThat(coverage.lapseOf("stranger").status().getDetail()).contains("no model");
  }

  @Test
  void aClockOffsetMovesOnlyTheBodiesThatItMatches() {
    PlainStages stages =
        play(
            HELD.formatted("") + "clock_offsets: {amr-1: -1.5s}",
            9,
            at(2, "amr-1", 0, 0),
            at(2, "amr-10", 0, 9));
    assertThat(stages.statuses)
        .extracting(Status::getBody, status -> Micros.of(status.getTime()))
        .containsExactly(tuple("amr-1", micros(0.5)), tuple("amr-10", micros(2)));
  }

  @Test
  void bodiesOnSitesOfTheirOwnAreNamedWithTheFramesThatWouldJoinThem() {
    String yaml = HELD.formatted("");
    Reading[] apart = {at(0, "amr-1", 0, 0, "", "", ""), at(0, "amr-10", 0, 0, "vendor", "", "")};
    assertThat(unpaired(yaml, apart)).hasSize(2).allMatch(detail -> detail.contains("frames: {"));
    for (String advice : unpaired(yaml, apart)) {
      String line =
          advice.replaceAll(".*(frames: \\{.*}).*", "$1").replace("[x, y, z]", "[0, 0, 0]");
      assertThat(unpaired(yaml + line, apart)).as(advice).isEmpty();
    }
  }

  private List<String> unpaired(String yaml, Reading... readings) {
    PlainStages stages = play(yaml, 100, readings);
    Pairing pairing = new Pairing(scene(yaml));
    stages.presences.forEach(pairing::add);
    return stages.presences.stream()
        .map(pairing::aboutBody)
        .filter(Objects::nonNull)
        .map(Status::getDetail)
        .toList();
  }
}
