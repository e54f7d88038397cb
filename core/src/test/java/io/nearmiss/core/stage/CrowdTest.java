package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static io.nearmiss.core.stage.StagesTest.BALLS;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work and memory are bounded, and whoever goes unchecked for it is named. */
class CrowdTest {
  private static final String LIMIT_OF_8 = BALLS + "max_crowd: 8\n";

  /** Tags at the origin for six seconds, and a pair that collides 5 m away at 2.75 s. */
  private static PlainStages run(
      String scene, int tags, double stagger, double cell, Random disorder) {
    PlainStages stages = new PlainStages(scene(scene), cell, disorder);
    for (int step = 0; step <= 30; step++) {
      double time = step / 5.0;
      for (int tag = 0; tag < tags; tag++) {
        stages.accept(at(time + stagger * tag / tags, "tag-" + tag, 0, 0));
      }
      stages.accept(at(time, "amr-1", time - 3, 5), at(time, "amr-10", 3 - time, 5));
      stages.advance(micros(time));
      if (disorder != null && step == 15) {
        stages.checkpointAndRestore();
      }
    }
    stages.finish();
    return stages;
  }

  private static Coverage coverage(PlainStages stages) {
    Coverage coverage = new Coverage();
    stages.statuses.forEach(coverage::add);
    return coverage;
  }

  private static List<Event> ofRobots(PlainStages stages) {
    return stages.events.stream().filter(event -> event.getA().startsWith("amr")).toList();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.19})
  void upToTheLimitEveryPairIsChecked(double stagger) {
    PlainStages stages = run(LIMIT_OF_8, 9, stagger, 50, null);
    assertThat(stages.events)
        .filteredOn(event -> event.getType() == EventType.COLLISION)
        .hasSize(9 * 8 / 2 + 1);
    assertThat(stages.statuses).extracting(Status::getType).doesNotContain(StatusType.CROWDED);
    assertThat(stages.backstops()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0, 50", "0.19, 50", "0, 1", "0.19, 1"})
  void pastItTheCrowdIsNamedAndCostsLittleAndHarmsNoOther(double stagger, double cell) {
    PlainStages stages = run(LIMIT_OF_8, 300, stagger, cell, new Random(1));
    assertThat(ofRobots(stages))
        .isNotEmpty()
        .isEqualTo(ofRobots(run(LIMIT_OF_8, 0, 0, cell, null)));
    assertThat(stages.count(Tally.CANDIDATE_PAIRS)).isLessThan(300 * 10);
    assertThat(stages.statuses)
        .filteredOn(status -> status.getType() == StatusType.CROWDED)
        .hasSizeLessThan(300 * 8)
        .allSatisfy(
            status ->
                assertThat(status.getDetail())
                    .contains("more than 8 bodies crowd around (0.0, 0.0)"));
    Coverage coverage = coverage(stages);
    for (int tag = 0; tag < 300; tag++) {
      assertThat(coverage.unwatched("tag-" + tag, micros(0.2), micros(6))).isEqualTo(micros(5.8));
    }
    assertThat(coverage.unwatched("amr-1", 0, micros(6))).isZero();
    assertThat(stages.keys()).isZero();
  }

  /** As in a backlog, each body's second of poses comes together. Then the tags go, but for two. */
  @Test
  void aCrowdHoldsWhileItsBodiesRunAheadInTurnAndEndsSoonAfterItParts() {
    PlainStages stages = new PlainStages(scene(BALLS + "max_crowd: 16\n"), 50, null);
    long checkedWhileForming = 0;
    for (int second = 0; second < 20; second++) {
      for (int tag = 0; tag < 100; tag++) {
        for (int step = 0; step < 5; step++) {
          double away = tag < 2 || second < 15 ? 0 : 5.0 * tag;
          stages.accept(at(second + step / 5.0, "tag-" + tag, away, 0));
        }
      }
      stages.advance(micros(second));
      if (second == 1) {
        checkedWhileForming = stages.count(Tally.CANDIDATE_PAIRS);
      } else if (second == 14) {
        assertThat(stages.count(Tally.CANDIDATE_PAIRS)).isEqualTo(checkedWhileForming);
      }
    }

    assertThat(stages.finish())
        .filteredOn(event -> isCollision(event) && Micros.of(event.getTime()) > micros(15.5))
        .singleElement()
        .satisfies(event -> assertThat(event.getB()).isEqualTo("tag-1"))
        .satisfies(event -> assertThat(Micros.of(event.getTime())).isLessThan(micros(17.5)));
  }

  @Test
  void everyCollisionIsReportedOrElseBothBodiesAreSaidToBeUnwatched() {
    int dropped = 0;
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      PlainStages limited = new PlainStages(scene(LIMIT_OF_8), 1 + random.nextInt(9), random);
      PlainStages unlimited = new PlainStages(scene(BALLS), 4, null);
      for (int step = 0; step < 12; step++) {
        for (int body = 0; body < 30; body++) {
          double spread = 1 + Math.abs(step - 6) * (1 + body % 3);
          double time = step + (seed % 2 == 0 ? 0 : body / 30.0);
          ReceivedPose pose =
              at(time, "b" + body, spread * random.nextGaussian(), spread * random.nextGaussian());
          limited.accept(pose);
          unlimited.accept(pose);
        }
        limited.advance(micros(step));
      }
      Set<String> found =
          limited.finish().stream()
              .filter(CrowdTest::isCollision)
              .map(CrowdTest::brief)
              .collect(Collectors.toSet());
      Coverage coverage = coverage(limited);
      for (Event real : unlimited.finish()) {
        if (isCollision(real) && !found.contains(brief(real))) {
          dropped++;
          long time = Micros.of(real.getTime());
          // A pair whose last span was dropped is taken up again with its next one.
          assertThat(List.of(real.getA(), real.getB()))
              .allMatch(
                  body -> coverage.unwatched(body, time - 1, time + 1) > 0,
                  "seed " + seed + ": " + brief(real));
        }
      }
    }
    assertThat(dropped).isPositive();
  }

  private static boolean isCollision(Event event) {
    return event.getType() == EventType.COLLISION;
  }

  private static String brief(Event event) {
    return event.getA() + " " + event.getB() + " " + event.getTime();
  }

  @Test
  void aCellThatHasDroppedAllItsSweepsStillSaysSo() {
    PlainStages stages = new PlainStages(scene(BALLS), 50, null);
    stages.heap = 1;
    stages.checkpointAndRestore();
    stages.accept(at(0, "a", 10, 10), at(0, "b", 10, 10), at(1, "a", 10, 10), at(1, "b", 10, 10));

    assertThat(stages.finish()).isEmpty();
    assertThat(coverage(stages).causes("b")).contains(StatusType.SKIPPED);
    assertThat(stages.keys()).isZero();
  }

  @Test
  void timesThatCrawlFillNoMemoryAndALateStepIsSaidToBeUnchecked() {
    PlainStages stages = new PlainStages(scene(BALLS), 50, null);
    stages.heap = 150_000;
    stages.checkpointAndRestore();
    stages.accept(at(0, "slow", 0, 20));
    for (int step = 0; step < 5_000; step++) {
      double time = step / 1e4;
      stages.accept(at(time, "a", 10 * time - 4, 0), at(time, "b", 0, 0));
      stages.deliver();
    }
    assertThat(stages.cellMemory()).isBetween(10_000L, 60_000L);
    assertThat(stages.events)
        .extracting(Event::getType)
        .contains(EventType.COLLISION, EventType.SEPARATED);
    assertThat(coverage(stages).causes("a")).isEmpty();

    stages.accept(at(0.5, "slow", 0, 20));
    stages.deliver();
    assertThat(coverage(stages).causes("slow")).containsExactly(StatusType.SKIPPED);
    assertThat(coverage(stages).lapses()).extracting(Lapse::body).containsExactly("slow");
  }
}
