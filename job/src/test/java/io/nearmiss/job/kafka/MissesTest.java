package io.nearmiss.job.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MissesTest {
  @Test
  void aFloodOfJunkCostsFewCallsAndARealIdIsStillAskedAbout() {
    Misses misses = new Misses();
    int calls = 0;
    long realAskedAt = -1;
    for (long now = 0; now < 60_000; now++) {
      for (int i = 0; i < 10; i++) {
        String junk = now + "/" + i;
        if (misses.excuse(junk, now) == null) {
          calls++;
          misses.add(junk, "no", now);
        }
      }
      if (now > 5_000 && now % 100 == 0 && realAskedAt < 0 && misses.excuse("real", now) == null) {
        realAskedAt = now;
      }
    }
    assertThat(calls).isBetween(1, 60);
    assertThat(realAskedAt).isBetween(5_100L, 7_100L);
  }

  @Test
  void anIdThatStaysMissingIsAskedAboutEverLessOftenButAtLeastOnceAMinute() {
    Misses misses = new Misses();
    List<Long> asked = new ArrayList<>();
    for (long second = 0; second < 200; second++) {
      if (misses.excuse("7", second * 1_000) == null) {
        asked.add(second);
        misses.add("7", "no", second * 1_000);
      }
    }
    assertThat(asked).containsExactly(0L, 2L, 6L, 14L, 30L, 62L, 122L, 182L);
  }
}
