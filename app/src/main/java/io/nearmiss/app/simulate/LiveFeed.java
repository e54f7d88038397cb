package io.nearmiss.app.simulate;

import io.nearmiss.schemas.Pose;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays a simulation by the wall clock. */
public final class LiveFeed {
  /** Waking for every pose of a large fleet would cost more than simulating it. */
  private static final long SHORTEST_NAP_NANOS = 1_000_000;

  private LiveFeed() {}

  /**
   * Hands over each pose once the clock has reached its time, so the simulation should start about
   * now. Poses that are overdue go at once; none is skipped.
   *
   * <p>Returns when {@code duration} of the simulation has been played, or when the thread is
   * interrupted, which it then stays.
   */
  public static void run(Simulation simulation, Consumer<Pose> out, @Nullable Duration duration) {
    run(simulation, out, duration, Thread.currentThread()::isInterrupted);
  }

  /** The same, but it returns once {@code stop} says so, which it asks before each pose. */
  public static void run(
      Simulation simulation,
      Consumer<Pose> out,
      @Nullable Duration duration,
      BooleanSupplier stop) {
    Instant end = duration == null ? Instant.MAX : simulation.start().plus(duration);
    Instant now = Instant.now();
    for (Pose pose = simulation.next(); pose.getTime().isBefore(end); pose = simulation.next()) {
      while (pose.getTime().isAfter(now) && !stop.getAsBoolean()) {
        now = awaitClock(pose.getTime());
      }
      if (stop.getAsBoolean()) {
        return;
      }
      out.accept(pose);
    }
  }

  /** Waits about until the given time, and says what time it is. */
  private static Instant awaitClock(Instant due) {
    Instant now = Instant.now();
    if (!due.isAfter(now)) {
      return now;
    }
    LockSupport.parkNanos(Math.max(SHORTEST_NAP_NANOS, Duration.between(now, due).toNanos()));
    return Instant.now();
  }
}
