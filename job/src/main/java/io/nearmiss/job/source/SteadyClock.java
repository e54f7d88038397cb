package io.nearmiss.job.source;

/** A clock that is never set, for measuring waits within one process. */
public final class SteadyClock {
  private SteadyClock() {}

  public static long millis() {
    return System.nanoTime() / 1_000_000;
  }
}
