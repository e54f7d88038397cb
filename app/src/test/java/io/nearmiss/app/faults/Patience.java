package io.nearmiss.app.faults;

import io.nearmiss.app.live.TestTopics;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One deadline for everything, long enough for a machine that is busy with other work. */
final class Patience {
  private Patience() {}

  static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .atMost(TestTopics.DEADLINE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
