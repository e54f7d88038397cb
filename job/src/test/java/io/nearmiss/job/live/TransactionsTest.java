package io.nearmiss.job.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.core.text.UnusableInputException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TransactionsTest {
  @Test
  void noCheckpointCanCompleteWithATransactionOlderThanTheTimeout() {
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 200; trial++) {
      long timeout = 1_000L + random.nextInt(900_000);
      long interval = 10 + random.nextLong(timeout - 100);
      Transactions transactions = new Transactions(timeout, interval);
      Transactions.Guard guard = transactions.guard(0);
      guard.begun(1, interval);
      guard.completed(1);
      guard.begun(2, 2 * interval); // It fails, so what began after the first stays open.
      long wait = interval + random.nextLong(timeout);
      try {
        guard.begun(3, interval + wait);
        assertThat(wait + transactions.longestCheckpoint().toMillis()).isLessThan(timeout);
      } catch (UnusableInputException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 190);
  }

  @Test
  void anIntervalThatWouldAlwaysLoseEventsIsRefused() {
    assertThatThrownBy(() -> new Transactions(900_000, 900_000))
        .hasMessageContainingAll("900s", "--checkpoint-interval");
  }
}
