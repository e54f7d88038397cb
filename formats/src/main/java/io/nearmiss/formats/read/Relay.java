package io.nearmiss.formats.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Hands items, in order, to a consumer that runs on another thread. */
final class Relay<T> implements AutoCloseable {
  private static final int BATCH = 1 << 12;

  /** The consumer may pause, as to write to disk, for this many batches. */
  private static final int MOST_WAITING = 32;

  private final Consumer<T> consumer;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "relay"));
  private final Deque<CompletableFuture<?>> sent = new ArrayDeque<>();
  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
  private List<T> filling = new ArrayList<>();

  Relay(Consumer<T> consumer) {
    this.consumer = consumer;
  }

  void add(T item) {
    filling.add(item);
    if (filling.size() == BATCH) {
      send();
      if (sent.size() > MOST_WAITING) {
        await(sent.remove());
      }
    }
  }

  /** Returns once the consumer has had every item, or throws what it threw. */
  void flush() {
    send();
    sent.clear();
    await(last);
  }

  /** Waits for the consumer to let go of whatever it uses. A fault no longer matters. */
  @Override
  public void close() {
    last.exceptionally(fault -> null).join();
    thread.shutdown();
  }

  private void send() {
    List<T> batch = filling;
    filling = new ArrayList<>(BATCH);
    last = last.thenRunAsync(() -> batch.forEach(consumer), thread);
    sent.add(last);
  }

  private static void await(CompletableFuture<?> batch) {
    try {
      batch.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
