package io.nearmiss.app.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CoverageNewsTest {
  private final Coverage coverage = new Coverage();
  private final CoverageNews news = new CoverageNews();

  @Test
  void aWholeFleetThatFallsSilentTakesOneLineOnce() {
    for (int i = 1_000; i < 3_000; i++) {
      coverage.add(status(StatusType.SILENT, "amr-" + i, 10));
    }
    assertThat(news.of(coverage, 0))
        .singleElement()
        .asString()
        .contains("amr-1000, amr-1001", "amr-1004 and 1,995 more", "SILENT: why");
    assertThat(news.of(coverage, 60_000)).isEmpty();
  }

  @Test
  void aLapseThatBeginsJustAfterAnotherIsPutOffAndNotDropped() {
    coverage.add(status(StatusType.LOST, "amr-1", 10));
    assertThat(news.of(coverage, 0)).hasSize(1);
    coverage.add(status(StatusType.LOST, "amr-10", 11));
    assertThat(news.of(coverage, 1_000)).isEmpty();
    assertThat(news.of(coverage, 5_000)).singleElement().asString().contains(": amr-10 (LOST");
  }

  @Test
  void onlyABodyThatCameBackIsSaidToBeWatchedAgain() {
    coverage.add(status(StatusType.LOST, "gone", 10));
    coverage.add(status(StatusType.LOST, "back", 10));
    assertThat(news.of(coverage, 0)).hasSize(1);
    coverage.add(status(StatusType.FOUND, "back", 20));
    coverage.forgetBefore(15_000_000);
    assertThat(news.of(coverage, 10_000)).containsExactly("Watched again: back.");
  }

  @Test
  void aRepeatedNoticeIsSaidOnce() {
    for (int round = 0; round < 2; round++) {
      Status unused = status(StatusType.UNUSED, null, 30 * round);
      unused.setModel("person");
      coverage.add(unused);
      assertThat(news.of(coverage, 30_000L * round)).hasSize(1 - round);
    }
  }

  private static Status status(StatusType type, @Nullable String body, int second) {
    Status status = new Status();
    status.setType(type);
    status.setBody(body);
    status.setTime(Instant.ofEpochSecond(second));
    status.setDetail("why");
    return status;
  }
}
