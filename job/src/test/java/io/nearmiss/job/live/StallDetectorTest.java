package io.nearmiss.job.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class StallDetectorTest {
  private static final Instant WALL = Instant.parse("2025-01-01T00:00:00Z");

  private final StallDetector detector = new StallDetector(3_000, 0);

  @Test
  void saysNothingUntilItKnowsAndThenThatNoPoseCame() {
    assertThat(detector.beat(1_000, WALL)).isNull();

    Status status = detector.beat(3_000, WALL);
    assertThat(status.getType()).isEqualTo(StatusType.STALLED);
    assertThat(status.getNewestPose()).isNull();
    assertThat(status.getDetail()).contains("no usable pose has come for 3s");
  }

  @Test
  void addsTheReadersRatesHoweverTheirCountsFall() {
    detector.counted(0, 20, 200, 5_000_000, 200);
    detector.counted(0, 60, 600, 6_000_000, 800);
    detector.counted(1, 10, 1_000, 5_500_000, 1_000);
    detector.counted(2, 0, 1_000, StallDetector.NO_POSE, 1_000);

    Status status = detector.beat(1_000, WALL);
    assertThat(status.getType()).isEqualTo(StatusType.HEARTBEAT);
    assertThat(status.getTime()).isEqualTo(WALL);
    assertThat(status.getPosesPerSecond()).isEqualTo(110);
    assertThat(status.getNewestPose()).isEqualTo(Instant.ofEpochSecond(6));
  }

  @Test
  void posesAloneAreNoProofOfWork() {
    for (long now = 1_000; now <= 11_000; now += 1_000) {
      detector.counted(0, 10, 1_000, now, now);
    }
    assertThat(detector.beat(11_000, WALL).getDetail()).contains("event time has stood still");

    detector.eventTimeMoved(11_500);
    assertThat(detector.beat(12_000, WALL).getType()).isEqualTo(StatusType.HEARTBEAT);
  }

  @Test
  void beatsAgainAsSoonAsPosesReturn() {
    detector.counted(0, 10, 1_000, 1, 1_000);
    assertThat(detector.beat(60_000, WALL).getType()).isEqualTo(StatusType.STALLED);

    detector.counted(0, 10, 200, 2, 60_200);
    assertThat(detector.beat(61_000, WALL).getType()).isEqualTo(StatusType.HEARTBEAT);
  }
}
