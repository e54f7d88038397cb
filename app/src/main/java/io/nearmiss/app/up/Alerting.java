package io.nearmiss.app.up;

import io.nearmiss.app.notify.Notifier;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A notifier on a thread of its own, whose last word is that the site has stopped. */
final class Alerting implements AutoCloseable {
  private final Notifier notifier;
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
  private volatile boolean over;
  private boolean expected;

  Alerting(Notifier notifier) {
    this.notifier = notifier;
  }

  void start() {
    running =
        CompletableFuture.runAsync(
            () -> notifier.runUntil(() -> over), task -> new Thread(task, "notify").start());
  }

  /** Throws what ended the notifier, since a site that cannot alert must not look well. */
  void requireSound() {
    try {
      running.getNow(null);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  void expectStop() {
    expected = true;
  }

  @Override
  public void close() {
    over = true;
    running.exceptionally(alreadyThrown -> null).join();
    try (notifier) {
      notifier.monitorStopped(
          expected ? "The monitor was stopped" : "The monitor has ended with an error");
    }
  }
}
