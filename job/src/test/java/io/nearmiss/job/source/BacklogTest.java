package io.nearmiss.job.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogTest {
  private static final TopicPartition POSES = new TopicPartition("poses", 3);
  private static final long WALL = 1_000_000_000;

  private final Backlog backlog = new Backlog(0);

  /** One record is written each millisecond, so the true lag is the number that are unread. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 0.9, 0.5, 0.01})
  void theLagIsNeverUnderstatedAndNearlyRight(double shareRead) {
    for (long now = 100; now <= 600_000; now += 100) {
      long position = (long) (shareRead * (double) now);
      backlog.ends(new EndOffsets.Ends(Map.of(POSES, now), Map.of()), now);
      reached(position, Long.MAX_VALUE);
      long truth = now - position;
      assertThat(lag(now).millis()).isBetween(truth, truth + truth / 16 + 200);
    }
  }

  @Test
  void aBacklogFromBeforeTheStartIsAsOldAsTheBrokerSays() {
    backlog.ends(new EndOffsets.Ends(Map.of(POSES, 5_000L), Map.of()), 0);
    reached(1_000, WALL - 71_000);
    assertThat(lag(0))
        .isEqualTo(
            new ReaderReport.Lag(
                71_000, false, "4,000 records wait to be read; the monitor is catching up", 0));
    reached(5_000, WALL - 60_000);
    assertThat(lag(100)).isEqualTo(new ReaderReport.Lag(100, true, "", 0));
  }

  @Test
  void anOpenTransactionAndAnAbsentBrokerAreNamed() {
    backlog.ends(new EndOffsets.Ends(Map.of(POSES, 50L), Map.of(POSES, 20L)), 0);
    reached(10, Long.MAX_VALUE);
    assertThat(lag(9_000).cause()).contains("40 records");
    reached(20, Long.MAX_VALUE);
    assertThat(lag(9_000).cause()).contains("open transaction", "poses partition 3");
    backlog.endsUnknown("timed out");
    assertThat(lag(9_000).cause()).contains("Kafka does not say", "timed out");
  }

  private void reached(long position, long appendedAt) {
    backlog.report(new PartitionClock(1_000).report(POSES, position, 0, appendedAt, false));
  }

  private ReaderReport.Lag lag(long now) {
    return backlog.lag(now, WALL + now, 0);
  }
}
