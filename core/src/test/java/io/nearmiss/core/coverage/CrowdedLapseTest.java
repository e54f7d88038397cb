package io.nearmiss.core.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrowdedLapseTest {
  /** The second stage renews its report only when it gets to the poses in question. */
  @ParameterizedTest
  @CsvSource({"0.1, 0", "8, 1"})
  void aCrowdDoesNotEndBecauseTheMonitorIsBehind(double behind, int lapses) {
    Status crowded = new Status();
    crowded.setType(StatusType.CROWDED);
    crowded.setBody("tag-1");
    crowded.setTime(Instant.ofEpochSecond(100));
    crowded.setSince(Instant.ofEpochSecond(100));
    crowded.setUntil(Instant.ofEpochSecond(101));
    Status heartbeat = new Status();
    heartbeat.setType(StatusType.HEARTBEAT);
    heartbeat.setTime(Instant.ofEpochSecond(108));
    heartbeat.setNewestPose(Instant.ofEpochSecond(108));
    heartbeat.setBehind(behind);
    Coverage coverage = new Coverage();

    coverage.add(crowded);
    coverage.add(heartbeat);

    assertThat(coverage.lapses()).hasSize(lapses);
  }
}
