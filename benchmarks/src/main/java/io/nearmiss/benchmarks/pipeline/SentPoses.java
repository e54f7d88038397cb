package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers when each body's latest poses were produced. Times are microseconds. */
final class SentPoses {
  /** At 10 Hz, about 50 s. An event that is later still counts as at least that late. */
  private static final int KEPT = 512;

  private static final class Ring {
    /** Each pose's own time, then the time at which it was produced. */
    final long[] times = new long[2 * KEPT];

    volatile int count;
  }

  private final Map<String, Ring> bodies = new ConcurrentHashMap<>();

  /** From one thread, just before the pose is handed to the producer. */
  void add(Pose pose, long now) {
    Ring ring = bodies.computeIfAbsent(pose.getBody(), body -> new Ring());
    int count = ring.count;
    ring.times[2 * (count % KEPT)] = Micros.of(pose.getTime());
    ring.times[2 * (count % KEPT) + 1] = now;
    ring.count = count + 1;
  }

  /** When the later of the two bodies first reported past the event's moment. */
  long decidedAt(Event event) {
    long time = Micros.of(event.getTime());
    return Math.max(firstAfter(event.getA(), time), firstAfter(event.getB(), time));
  }

  /** An obstacle, or a body that has not reported past the time, gives the time itself. */
  private long firstAfter(String body, long time) {
    Ring ring = bodies.get(body);
    long produced = time;
    if (ring != null) {
      int count = ring.count;
      for (int i = count - 1;
          i > count - KEPT && i >= 0 && ring.times[2 * (i % KEPT)] > time;
          i--) {
        produced = ring.times[2 * (i % KEPT) + 1];
      }
    }
    return produced;
  }
}
