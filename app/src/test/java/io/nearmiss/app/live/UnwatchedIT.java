package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bodies that are not being watched are named alike on the topic, the terminal and in metrics. */
@Tag("slow")
class UnwatchedIT {
  @TempDir private Path folder;
  @AutoClose private final TestTopics topics = new TestTopics();

  @Test
  @Promise
  void robotsWhoseFeedDiesMidDriveAreSilentUnderALongHoldAndAfterARestart() throws IOException {
    String scene =
        """
        models:
          robot: {match: "amr-*", hold: 24h, shape: {type: sphere, radius: 0.3}}
          person: {match: "tag-*", shape: {type: sphere, radius: 0.3}}
        """;
    topics.publish(poses(0, 50, "amr-1", "amr-10", "tag-1", "tag-2"));
    topics.publish(poses(50, 200, "tag-1", "tag-2"));
    try (Command run = run(scene)) {
      run.awaitSaying("amr-10 (SILENT");
      awaitThat(() -> unwatched(run, "SILENT"), count -> count == 2);
      assertThat(awaitThat(() -> named(StatusType.SILENT), all -> all.size() == 2))
          .containsOnly("amr-1", "amr-10");
    }
    try (Command run = run(scene)) {
      run.awaitSaying("amr-1, amr-10 (SILENT");
      assertThat(unwatched(run, "SILENT")).isEqualTo(2);
      topics.publish(poses(200, 210, "amr-1", "tag-1", "tag-2"));
      run.awaitSaying("Watched again: amr-1.");
      assertThat(unwatched(run, "SILENT")).isEqualTo(1);
      assertThat(Metrics.fetch(Metrics.of(run.err()).address()))
          .contains("partition_currentOffset")
          .doesNotContain("split_watermark");
    }
  }

  @Test
  @Promise
  void slowClocksAreNamedWithTheLineThatMendsThem() throws IOException {
    try (Command run = run(Couples.SCENE);
        PosePublisher fleet = topics.kafka().posePublisher()) {
      List<Rejection> explained =
          awaitThat(
              () -> {
                Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
                List.of("a", "b", "c").forEach(body -> fleet.publish(Couples.loner(body, now)));
                List.of("slow-1", "slow-2")
                    .forEach(body -> fleet.publish(Couples.pose(body, now.minusSeconds(5), 0, 0)));
                return topics.rejections().stream()
                    .filter(each -> each.getDetail().contains("clock_offsets: {\"slow-"))
                    .toList();
              },
              all ->
                  !all.isEmpty()
                      && run.err().contains("(SKEWED")
                      && unwatched(run, "SKEWED") == 2
                      && named(StatusType.SKEWED).size() == 2);

      assertThat(explained).extracting(Rejection::getReason).containsOnly(RejectionReason.LATE);
      assertThat(named(StatusType.SKEWED)).containsOnly("slow-1", "slow-2");
      assertThat(topics.statuses())
          .filteredOn(each -> each.getType() == StatusType.SKEWED)
          .allSatisfy(each -> assertThat(each.getOffset()).isBetween(4.0, 6.0));
      assertThat(run.err()).containsPattern("SKEWED.*clock_offsets");
    }
  }

  private Command run(String scene) throws IOException {
    Path file = Files.writeString(folder.resolve("scene.yaml"), scene);
    return Command.start(
            topics.arguments(
                "run", "--scene", file, "--state", folder.resolve("state"), "--metrics-port=0"))
        .awaitSaying("Watching");
  }

  private static double unwatched(Command run, String cause) {
    return Metrics.of(run.err()).sum("cause_bodiesUnwatched", '"' + cause + '"');
  }

  private List<String> named(StatusType type) {
    return topics.statuses().stream()
        .filter(each -> each.getType() == type)
        .map(Status::getBody)
        .distinct()
        .toList();
  }

  /** Each drives at 1 m/s in a lane of its own. The times are tenths of a second. */
  private static List<Pose> poses(int from, int to, String... bodies) {
    List<Pose> poses = new ArrayList<>();
    for (int tenth = from; tenth < to; tenth++) {
      for (String body : bodies) {
        poses.add(
            Couples.pose(
                body,
                Shift.START.plusMillis(100L * tenth),
                tenth / 10.0,
                5.0 * Math.floorMod(body.hashCode(), 97)));
      }
    }
    return poses;
  }
}
