package io.nearmiss.job.source;

import static io.nearmiss.job.source.PartitionReport.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MissedPosesTest {
  private static final ReaderReport.Gap GAP = new ReaderReport.Gap("poses", 1, 100, 1_300);

  private final List<Status> said = new ArrayList<>();
  private final MissedPoses missed = new MissedPoses(List.of(), said::add);

  @Test
  void aGapEndsAtItsOwnPartitionsNextPose() {
    missed.found(GAP, 5_000);
    missed.read(pose(0, 6));
    missed.read(pose(1, 17));
    missed.read(pose(1, 18));
    assertThat(said)
        .extracting(Status::getSince, Status::getUntil)
        .containsExactly(tuple(Instant.ofEpochSecond(5), Instant.ofEpochSecond(17)));
    assertThat(said.get(0).getDetail()).contains("1,200 records of poses partition 1");
  }

  @Test
  void oneInAnEmptiedPartitionOutlastsARestartAndEndsOnceAllHasBeenRead() {
    missed.found(GAP, 5_000);
    MissedPoses restored = new MissedPoses(missed.pending(), said::add);
    restored.reported(report(1_000, 0, 6_000), 0);
    restored.reported(report(2_000, 1_500, 9_000), 0);
    assertThat(said).isEmpty();
    restored.reported(report(3_000, 100, 30_000), 0);
    assertThat(said).extracting(Status::getUntil).containsExactly(Instant.ofEpochSecond(30));
    assertThat(restored.pending()).isEmpty();
  }

  @Test
  void withNoPoseLeftAtAllItEndsNow() {
    missed.found(GAP, 5_000);
    missed.reported(report(1_000, 0, NEVER), 76_000);
    missed.reported(report(2_000, 0, NEVER), 77_000);
    assertThat(said).extracting(Status::getUntil).containsExactly(Instant.ofEpochSecond(77));
  }

  private static ReaderReport report(long at, long lag, long newest) {
    return new ReaderReport(
        0, at, 0, 0, NEVER, NEVER, NEVER, new ReaderReport.Lag(lag, true, "", newest), List.of());
  }

  private static ReceivedPose pose(int partition, long second) {
    Pose pose =
        Pose.newBuilder()
            .setTime(Instant.ofEpochSecond(second))
            .setBody("a")
            .setX(0)
            .setY(0)
            .build();
    return ReceivedPose.of(pose, new RecordSource("poses", partition, 0, null, null));
  }
}
