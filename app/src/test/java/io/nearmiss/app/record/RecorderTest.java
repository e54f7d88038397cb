package io.nearmiss.app.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.command.Selection;
import io.nearmiss.app.live.Couples;
import io.nearmiss.app.live.RecordIT;
import io.nearmiss.app.live.Shift;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
  @Test
  void leavesOutExactlyTheRefusedPosesWheneverAndHoweverOftenItHearsOfThem(@TempDir Path folder) {
    Path file = folder.resolve("poses.avro");
    Recorder recorder = new Recorder(file, Selection.ALL);
    try (recorder) {
      recorder.take(rejected(12, RejectionReason.FUTURE));
      for (int offset = 10; offset <= 14; offset++) {
        recorder.take(at(offset));
      }
      recorder.take(rejected(9, RejectionReason.LATE));
      recorder.take(rejected(11, RejectionReason.UNKNOWN_MODEL));
      recorder.take(rejected(12, RejectionReason.FUTURE));
      recorder.take(rejected(14, RejectionReason.LATE));
      recorder.take(rejected(14, RejectionReason.LATE));
      recorder.take(rejected(15, RejectionReason.LATE));
    }

    assertThat(RecordIT.posesIn(file)).extracting(Pose::getX).containsExactly(10.0, 11.0, 13.0);
    assertThat(recorder.recorded()).isEqualTo(3);
    assertThat(recorder.leftOut()).isEqualTo(2);
  }

  @Test
  void moreRefusalsThanMemoryHoldsAreAllMatched(@TempDir Path folder) {
    Path file = folder.resolve("poses.avro");
    int count = 160_000;
    try (Recorder recorder = new Recorder(file, Selection.ALL)) {
      IntStream.range(0, count)
          .filter(offset -> offset % 4 > 0)
          .forEach(offset -> recorder.take(rejected(offset, RejectionReason.LATE)));
      IntStream.range(0, count).forEach(offset -> recorder.take(at(offset)));
    }
    assertThat(RecordIT.posesIn(file).stream().map(pose -> (int) pose.getX()).toList())
        .isEqualTo(IntStream.range(0, count).filter(offset -> offset % 4 == 0).boxed().toList());
  }

  /** All of one body and one time, which is the hardest to tell apart. */
  private static ReceivedPose at(int offset) {
    return ReceivedPose.of(
        Couples.pose("a", Shift.START, offset, 0),
        new RecordSource("poses", 0, offset, null, null));
  }

  private static Rejection rejected(int offset, RejectionReason reason) {
    return at(offset).reject(reason, "").toRejection();
  }
}
