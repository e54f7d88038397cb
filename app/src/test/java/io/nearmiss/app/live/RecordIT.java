package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.formats.write.AvroContainer;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.StatusType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class RecordIT {
  @TempDir private Path folder;
  @AutoClose private final TestTopics topics = new TestTopics();

  @Test
  void theFileReplaysToTheLiveEventsDespitePosesThatCameAtTheWrongMoment() throws IOException {
    Path scene = Files.writeString(folder.resolve("scene.yaml"), Couples.SCENE);
    Path file = folder.resolve("shift.avro");
    Instant nextYear = Instant.now().plus(Duration.ofDays(365));
    List<Pose> good = new ArrayList<>(Couples.of(0, 0, 20));
    good.add(Couples.loner("canary", Shift.START));
    // Each of these would collide in a replay, but for the last: a used pose, sent again too late.
    List<Pose> mistimed =
        List.of(
            Couples.pose("late", Shift.START.plusSeconds(1), 0, 0),
            Couples.pose("0b", Shift.START.plusMillis(19_850), 0, 0),
            Couples.pose("future", nextYear, 0, 0),
            Couples.pose("future too", nextYear, 0, 0),
            good.get(0));

    List<Event> live;
    try (Command record = Command.start(topics.arguments("record", "--out", file))) {
      record.awaitSaying("Recording");
      topics.publish(good);
      // What is on disk while it runs is what a kill would leave.
      awaitThat(
          () -> Files.exists(file) ? posesIn(file) : List.of(), in -> in.size() == good.size());

      try (EmbeddedMonitor monitor =
          EmbeddedMonitor.start(topics.settings("--lateness", "1s"), folder)) {
        awaitThat(
            topics::statuses, all -> all.stream().anyMatch(s -> s.getType() == StatusType.LOST));
        topics.publish(mistimed);
        assertThat(awaitThat(topics::rejections, all -> all.size() == mistimed.size()))
            .extracting(Rejection::getReason)
            .contains(RejectionReason.LATE, RejectionReason.OUT_OF_ORDER, RejectionReason.FUTURE);
        assertThat(monitor.trouble()).isEmpty();
        live = Shift.distinct(topics.awaitEvents(4));
      }
      assertThat(record.stop()).isZero();
      assertThat(record.err()).contains("Recorded 401 poses", "Left out 5");
    }
    assertThat(posesIn(file)).containsExactlyInAnyOrderElementsOf(good);
    assertThat(Shift.replay(file, scene)).isEqualTo(live);

    Command.run(
        topics.arguments("record", "--out", file, "--from-beginning", "--until-idle", "0s"));
    assertThat(posesIn(file)).containsExactlyInAnyOrderElementsOf(good);
    Command.run(
        topics.arguments(
            "record", "--out", file, "--from-beginning", "--until-idle", "0s", "--keep-rejected"));
    assertThat(posesIn(file)).hasSize(good.size() + mistimed.size());
  }

  @Test
  void aPastPeriodOfSomeBodiesIsRecordedAndTheCommandEndsByItself() {
    topics.publish(Couples.of(0, 0, 10));
    topics.publish(Couples.of(1, 0, 10));
    Path file = folder.resolve("incident.avro");

    Command.run(
        topics.arguments(
            "record",
            "--out",
            file,
            "--body",
            "1*",
            "--from",
            Shift.START.plusSeconds(2),
            "--to",
            Shift.START.plusMillis(4_950)));

    assertThat(posesIn(file)).containsExactlyInAnyOrderElementsOf(Couples.of(1, 2, 5));
  }

  @Test
  void aRunThatGetsNoPoseLeavesAnExistingFileAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("precious.avro"), "yesterday's");

    Command record = Command.run(topics.arguments("record", "--out", file, "--until-idle", "0s"));

    assertThat(record.err()).contains("No pose came");
    assertThat(file).hasContent("yesterday's");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  public static List<Pose> posesIn(Path file) {
    List<Pose> poses = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file)) {
      AvroContainer.read(in, Pose.class, (pose, number) -> poses.add(pose));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return poses;
  }
}
