package io.nearmiss.app.host;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While open, turns Ctrl-C and SIGTERM into a request to stop, which the command's own thread acts
 * on. A second signal ends the process at once. Interrupting that thread is a request too.
 *
 * <p>A shutdown hook would not do: Flink's own hooks would run beside it, and take the cluster
 * apart under the last checkpoint.
 */
public final class StopSignal implements AutoCloseable {
  private final CountDownLatch requested = new CountDownLatch(1);
  private final SignalHandler handler = new SignalHandler(this::onSignal, "INT", "TERM");

  public boolean isRequested() {
    if (Thread.interrupted()) {
      requested.countDown();
    }
    return requested.getCount() == 0;
  }

  /** Waits for a request, at most this long, and returns whether there is one. */
  public boolean await(Duration limit) {
    try {
      return requested.await(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      requested.countDown();
      return true;
    }
  }

  public void await() {
    while (!await(Duration.ofDays(1))) {
      // Only a request ends the wait.
    }
  }

  @Override
  public void close() {
    handler.close();
  }

  private void onSignal() {
    close();
    requested.countDown();
  }
}
